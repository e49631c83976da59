#include "FAQAS_dataDrivenMutator.h"

int main(void) {
  int message[2] = {1, 2};
  mutate_FM_Message(message);
  return message[0] != 1;
}
