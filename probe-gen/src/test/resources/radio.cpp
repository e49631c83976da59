// With LIBRARY, some C++ functions. Without, a program that sends one frame through each.
#include <cstdint>
#include <cstdio>

namespace radio {
struct Frame {
  const std::uint8_t *data;
  std::size_t size;
};
struct Link {
  char name;
  int send(const Frame &frame) const;
};
}  // namespace radio
int transmit(const std::uint8_t *frame, std::size_t size);

#ifdef LIBRARY
int radio::Link::send(const Frame &frame) const {
  return std::printf("%c%02X ", name, frame.data[1]);
}

int transmit(const std::uint8_t *frame, std::size_t size) {
  return std::printf("%02X", frame[size - 1]);
}
#else
int main() {
  const std::uint8_t frame[] = {1, 2};
  radio::Link{'a'}.send({frame, 2});
  transmit(frame, 2);
}
#endif
