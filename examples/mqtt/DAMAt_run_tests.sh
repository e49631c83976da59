#!/bin/bash
# Each test has a broker of its own: in the sandbox, ports are private.
set -e
port=18830
exec 3< <(mosquitto -v -p $port 2>&1)

wait_until_the_broker_logs() {
  local line
  while read -r line <&3; do
    if [[ $line == *"$1"* ]]; then return; fi
  done
  return 1
}

# An earlier line of the log also has the word "running", before the port is open.
wait_until_the_broker_logs "listen socket"
wait_until_the_broker_logs running
exec 4< <(mosquitto_sub -h 127.0.0.1 -p $port -t 'sensors/#' -v -C 1)
wait_until_the_broker_logs SUBACK

# With QoS 1, this ends when the broker has acknowledged the packet id.
timeout 2 mosquitto_pub -h 127.0.0.1 -p $port -q 1 -t sensors/temperature -m 21.5
read -r -t 2 topic payload <&4
echo "The subscriber got '$payload' on $topic."

case $DAMAT_TEST in
  something_arrives) [[ -n $payload ]] ;;
  the_reading_arrives) [[ $topic == sensors/temperature && $payload == 21.5 ]] ;;
  *) exit 1 ;;
esac
