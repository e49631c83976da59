// A server that prints each frame, and its client. Usage: peers.mjs HOST PORT FRAME...
import { connect, createServer } from "node:net";
import { buffer } from "node:stream/consumers";

const [host, port, ...frames] = process.argv.slice(2);
const server = createServer(async (socket) => {
  for (let bytes = await buffer(socket); bytes.length > 0; bytes = bytes.subarray(3 + bytes[1])) {
    console.log(bytes.subarray(0, 3 + bytes[1]).toString("hex"));
  }
  server.close();
}).listen(Number(port), host, () => {
  const client = connect(Number(port), host, () => {
    for (const frame of frames.map((hex) => Buffer.from(hex, "hex"))) {
      client.write(frame.subarray(0, 3));
      client.write(frame.subarray(3));
    }
    client.end();
  });
});
