// Looks up each of two bytes in a table, in two places, with no check.
#include <vector>

#include "FAQAS_dataDrivenMutator.h"

static const std::vector<int> table(4);

static int channel(unsigned char number) {
  return table.at(number);
}

static int mode(unsigned char number) {
  return table.at(number + 1u);
}

int main() {
  unsigned char message[] = {1, 2};
  mutate_FM_M_n(message, sizeof message);
  return channel(message[0]) + mode(message[1]);
}
