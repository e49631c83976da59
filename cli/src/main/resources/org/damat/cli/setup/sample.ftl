/* A stand-in for your own program. Its one test sends real frames and only counts what arrives, so most mutants live. */
#include <stdio.h>

#include "FAQAS_dataDrivenMutator.h"

static int arrived;

static void transmit(damat_delivery out) {
  while (damat_deliver(&out)) {
    for (size_t i = 0; i < out.length; i++) printf("%02X ", ((uint8_t *)out.data)[i]);
    puts("");
    arrived++;
  }
}

int main(void) {
<#list frames as frame>
  uint8_t frame${frame?counter}[] = {<#list frame.bytes as byte>0x${byte}<#sep>, </#list>};
  transmit(mutate_FM_${frame.probe}_n(frame${frame?counter}, sizeof frame${frame?counter}));

</#list>
  return arrived != ${frames?size};
}
