"""An asyncio server that reads a header and then a body, and its client. Usage: peers.py HOST PORT FRAME..."""

import asyncio
import sys


async def main(host: str, port: int, frames: list[str]) -> None:
    finished = asyncio.Event()

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while first := await reader.read(1):
            header = first + await reader.readexactly(2)
            print((header + await reader.readexactly(header[1])).hex())
        writer.close()
        finished.set()

    async with await asyncio.start_server(serve, host, port):
        _, client = await asyncio.open_connection(host, port)
        for frame in map(bytes.fromhex, frames):
            client.write(frame[:3])
            client.write(frame[3:])
        client.close()
        await finished.wait()


asyncio.run(main(sys.argv[1], int(sys.argv[2]), sys.argv[3:]))
