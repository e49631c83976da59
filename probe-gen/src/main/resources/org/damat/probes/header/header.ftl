<#macro part name>
  <#include "runtime/${name}.h" parse=false>

</#macro>
<#macro list name rows>
#define ${name}<#list rows as row> \
    ${row.inC()},</#list>

</#macro>
/* Probes for the fault models ${models?map(model -> model.name())?join(", ", "", ".")?truncate(60, " ...")}
   Written by damat from the fault-model table; edit the table, not this file.

   MUTATIONOPT undefined or -1  the probes compile to nothing
               -2               every mutant is built in, and DAMAT_MUTANT picks one at start
               0 to ${(tables.mutants()?size - 1)?c?right_pad(12)}that mutant is fixed

   In either place, DAMAT_MUTANT_COUNT + N selects the null mutant of N, which takes N's path but changes no byte. */
#ifndef DAMAT_PROBES_H
#define DAMAT_PROBES_H

#define DAMAT_TABLE_HASH UINT64_C(0x${tableHash})
#define DAMAT_BUILD_ID UINT64_C(0x${buildId})
#define DAMAT_STAMPED_SEED UINT64_C(0x${seed})
#define DAMAT_PROCESS damat_process_${tableHash}_${buildId}
#define DAMAT_MODEL_COUNT ${models?size}
#define DAMAT_ITEM_COUNT ${tables.items()?size}
#define DAMAT_MUTANT_COUNT ${tables.mutants()?size}
#define DAMAT_MEMORY_COUNT ${tables.memoryCount()}
<#-- A constant lets the compiler move an element in one instruction. -->
#define DAMAT_SIZE(field) ${(elements?size == 1)?then("${elements[0].bits() / 8}u", "(field)->size")}
<#if needs.messageFaults()>
#define DAMAT_REPLAY_BYTES ${needs.replays()?then("(DAMAT_BARE_METAL ? 256 : 4096)", "1")}
#define DAMAT_DELAYS ${needs.delays()?then(1, 0)}
</#if>
<#if fuzzBytes??>
#define DAMAT_FUZZ_BYTES ${fuzzBytes}
</#if>
<#if needs.spareRoom()>
#define DAMAT_SPARE
</#if>
<#if needs.reorders()>
#define DAMAT_POSTPONED_BYTES (DAMAT_BARE_METAL ? 320 : 4096)
</#if>
<#if needs.layouts()>
#define DAMAT_MOST_STEPS ${needs.mostSteps()}
#define DAMAT_SIGNATURES ${needs.signatures()?then(1, 0)}
</#if>
#define DAMAT_ACTIONS ${needs.actionMask()}
<#if needs.realArithmetic()>
#define DAMAT_REAL_ARITHMETIC
</#if>

#ifndef DAMAT_BARE_METAL
#if __STDC_HOSTED__ && defined(__linux__)
#define DAMAT_BARE_METAL 0
#else
#define DAMAT_BARE_METAL 1
#endif
#endif

#ifndef MUTATIONOPT
#define DAMAT_PROBES_ON 0
#elif MUTATIONOPT < -2 || MUTATIONOPT >= 2 * DAMAT_MUTANT_COUNT
#error "MUTATIONOPT is not a mutant of this header. Run damat generate, and copy the header again if you copy it."
#else
#define DAMAT_PROBES_ON (MUTATIONOPT != -1)
#endif

#include <stddef.h>
#include <stdint.h>
#if DAMAT_PROBES_ON && !DAMAT_BARE_METAL
#include <errno.h>
#include <fcntl.h>
<#if needs.messageFaults()>
#include <poll.h>
</#if>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#endif
#if defined(__cplusplus) && !DAMAT_BARE_METAL
extern "C++" {
#include <vector>
}
#endif

#if DAMAT_BARE_METAL
/* The firmware supplies these: the first always, the second if a row has the fault class DELAY. */
#ifdef __cplusplus
extern "C" {
#endif
void damat_write(const char *text, size_t length);
void damat_wait(uint32_t milliseconds);
#ifdef __cplusplus
}
#endif
#endif

#if DAMAT_PROBES_ON && !defined(__cplusplus) && !defined(__STDC_VERSION__) && !defined(__clang__)
#error "Probes that are on need C99. Add -std=gnu99 where the compile script passes -DMUTATIONOPT."
#endif

/* For the short functions that the program calls. This spelling serves C89 too, and -Winline never names them. */
#ifdef __GNUC__
#define DAMAT_INLINE static __inline__ __attribute__((__always_inline__))
#else
#define DAMAT_INLINE static inline
#endif

<@part "warnings"/>
DAMAT_QUIET

#if DAMAT_PROBES_ON
#ifdef __cplusplus
extern "C" {
#endif

<#list elements as element>
typedef char damat_buffer_type_has_another_width_here_so_name_a_fixed_width_type_${element?index}
    [8 * sizeof(${element.spelling()}) == ${element.bits()} ? 1 : -1];
</#list>

typedef uint${(needs.narrowFields() && tables.hasNarrowParameters())?then(32, 64)}_t damat_word;
typedef int${tables.hasNarrowIndexes()?then(16, 32)}_t damat_index;

<#if needs.layouts()>
  <@list "DAMAT_STEPS" tables.layouts().steps()/>
  <@list "DAMAT_MEASURES" tables.layouts().measures()/>
  <@list "DAMAT_LAYOUTS" tables.layouts().layouts()/>
  <@list "DAMAT_PATHS" tables.layouts().paths()/>
  <@list "DAMAT_CHOICES" tables.choices()/>
  <@list "DAMAT_PROBES" tables.probesInC()/>
#define DAMAT_LAYOUT_OF_MODEL<#list tables.layoutOfModel()?chunk(20) as some> \
    ${some?join(", ")},</#list>

</#if>
<@part "machine"/>
<#if needs.spareRoom()>
  <@part "spare"/>
</#if>
<@part "types"/>
static const damat_model damat_models[DAMAT_MODEL_COUNT] = {
<#list tables.models() as row>
    ${row.inC()},
</#list>
};

/* One spare row, because C has no empty arrays. */
static const damat_item damat_items[DAMAT_ITEM_COUNT + 1] = {
<#list tables.items() as row>
    ${row.inC()},
</#list>
    {{0, 1, 1, 0, 0, 8, DAMAT_UNSIGNED}, {0, 0}, 0, -1, 0},
};

static const damat_mutant damat_mutants[DAMAT_MUTANT_COUNT] = {
<#list tables.mutants() as row>
    /* ${row?index} */ ${row.inC()},
</#list>
};

<@part "random"/>
#if DAMAT_BARE_METAL
<@part "firmware"/>
#else
<@part "record"/>
#endif

<@part "state"/>
#if DAMAT_BARE_METAL
<@part "lines"/>
<@part "report-in-lines"/>
#else
<@part "variables"/>
<@part "process"/>
<@part "report-in-file"/>
<@part "notes"/>
<@part "lines"/>
#endif

<@part "null-mutant"/>
<@part "touching"/>
<@part "field"/>
<@part "bits"/>
<#if needs.realArithmetic()>
  <@part "reals"/>
</#if>
<@part "actions"/>
<#if needs.layouts()>
  <@part "layout-types"/>
  <@part "layout-values"/>
</#if>
<#if needs.layouts() || tables.terms()?has_content || tables.occurrences()?has_content || tables.checksums()?has_content>
  <@list "DAMAT_TERMS" tables.terms()/>
  <@list "DAMAT_OCCURRENCES" tables.occurrences()/>
  <@part "selection"/>
</#if>
<#if needs.layouts() || tables.checksums()?has_content>
  <@part "sums"/>
</#if>
<#if tables.checksums()?has_content>
  <@list "DAMAT_CHECKSUMS" tables.checksums()/>
  <@part "checksums"/>
</#if>
<@part "unused"/>
<#if needs.layouts()>
  <@part "layout-parser"/>
  <@part "layout-repairs"/>
  <@part "layout-edits"/>
</#if>
#if MUTATIONOPT < 0
<#if needs.messageFaults()>
  <@part "observe-messages"/>
</#if>
<@part "observe"/>
<#if needs.layouts()>
  <@part "layout-observe"/>
</#if>
#endif

<#if fuzzBytes??>
#if MUTATIONOPT < 0
#define DAMAT_FUZZES
<@part "faults"/>
<#if needs.layouts()>
  <@part "layout-faults"/>
</#if>
#if !DAMAT_BARE_METAL
<@part "crashes"/>
#endif
#endif

</#if>
<@part "probe"/>
<#if needs.layouts()>
  <@part "layout-probe"/>
</#if>
<@part "arguments"/>
<#if models?filter(model -> model.takesAStruct())?has_content>
  <@part "member-checks"/>
  <@part "members"/>
</#if>
#ifdef __cplusplus
}
#endif
#endif

<@part "delivery"/>
<#if needs.messageFaults()>
#if DAMAT_PROBES_ON
<#if needs.spareRoom()>
  <@part "spare-messages"/>
</#if>
  <@part "messages"/>
#endif

</#if>
<@part "entry"/>
<@part "transitions"/>
<#if needs.layouts()>
  <@part "layout-entry"/>
</#if>
<#list probes as each>
  <#if each.hasLayouts()>
    <#assign name = "mutate_FM_" + each.name()>
#define ${name}_n(buffer, length) DAMAT_LAYOUT_PROBE_N(${each?index}, -1, buffer, length)
    <#if each.takesAnIdentifier()>
#define ${name}_id(identifier, buffer, length) DAMAT_LAYOUT_PROBE_N(${each?index}, damat_identifier(identifier), buffer, length)
    </#if>
    <#if each.fixedBytes().isPresent()>
#define ${name}(buffer) DAMAT_LAYOUT_PROBE(${each?index}, ${each.fixedBytes().getAsLong()}, buffer)
    <#else>
#define ${name}(buffer) damat_this_message_needs_its_length_so_call_${name}_n
    </#if>
  </#if>
</#list>
<#list models as model>
  <#assign number = model?index, probe = "mutate_FM_" + model.name()>
  <#if model.layout().isPresent()><#continue></#if>
  <#if model.takesAStruct()>
#define DAMAT_MEMBERS_${number}(damat_each)<#list model.members() as member> \
    damat_each##_${member.targeted()?then("TARGET", "CONDITION")}(${member?index}, ${member.conversion()}, ${member.path()})</#list>
#define DAMAT_NEEDS_${number}(damat_pointer)<#list memberNeeds[model.name()] as need> \
    DAMAT_NEEDS_${need.kind()}(damat_pointer->${need.path()}, ${need.operand()}u, damat_line_${need.line()}_of_the_fault_model_does_not_fit_its_member, "Line ${need.line()} of the fault model ${need.inWords()}. Correct the row.")</#list>
#define ${probe}(...) DAMAT_STRUCT_PROBE(${number}, DAMAT_MEMBERS_${number}, DAMAT_NEEDS_${number}, (__VA_ARGS__))
  <#else>
    <#assign bareLength = model.checksums()?filter(sum -> sum.needsALength())?has_content?then("0", "SIZE_MAX")>
DAMAT_BUFFER_PROBES(${number}, ${probe}, ${model.element().spelling()}, ${bareLength})
#define ${probe}(...) DAMAT_PROBE(${number}, __VA_ARGS__)
#define ${probe}_n(buffer, length) DAMAT_PROBE_N(${number}, buffer, length)
  </#if>

</#list>
DAMAT_END_QUIET
#endif
