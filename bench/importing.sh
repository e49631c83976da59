# shellcheck shell=bash disable=SC2154 # bench/run sets the variables
# The part of bench/run that times damat import.

# A dialect with so many messages, shaped like MAVLink's common.xml: eight fields each, of which one is an enumeration.
make_dialect() {
  local number types=(uint32_t float float int16_t 'float[4]' uint16_t 'char[16]')
  echo '<mavlink><enums>'
  for ((number = 0; number < $1; number++)); do
    echo "<enum name=\"E$number\">" && printf "<entry value=\"%d\" name=\"E${number}_VALUE\"/>\n" {0..9} && echo '</enum>'
  done
  echo '</enums><messages>'
  for ((number = 0; number < $1; number++)); do
    echo "<message id=\"$number\" name=\"M$number\"><field type=\"uint8_t\" name=\"state\" enum=\"E$number\"/>"
    for at in "${!types[@]}"; do echo "<field type=\"${types[at]}\" name=\"f$at\" units=\"m\">$(printf '%250s' .)</field>"; done
    echo '</message>'
  done
  echo '</messages></mavlink>'
}

# MAVLINK_XML may name a real dialect, which is then timed too.
importing() {
  local file java
  java=$(seconds java -version)
  make_dialect 235 >"$stage/235.xml"
  make_dialect 2350 >"$stage/2350.xml"
  for file in ${MAVLINK_XML:+"$MAVLINK_XML"} "$stage/235.xml" "$stage/2350.xml"; do
    /usr/bin/time -o "$stage/time" -f '%e %M' "$damat" import "$file" "$stage/imported" |
      grep -o '[0-9]* m[a-z]*s' | head -n 2 | xargs printf '%s %s, '
    "$damat" generate "$stage/imported" >/dev/null
    printf '%s\n' '#include "FAQAS_dataDrivenMutator.h"' \
      'void sent(void *frame, size_t length) { mutate_FM_Mavlink_n(frame, length); }' >"$stage/imported/use.c"
    awk -v java="$java" -v compile="$(seconds gcc -O2 -DMUTATIONOPT=-2 -c "$stage/imported/use.c" -o /dev/null)" \
      '{ printf "import %.1f s and %d MB, %.0f times the start of java; gcc -O2 on the header %.1f s\n",
        $1, $2 / 1024, $1 / java, compile }' "$stage/time"
    rm -rf "$stage/imported"
  done
}
