<#import "custom.ftl" as custom>
/* Wrappers that probe the messages of ${rows?map(row -> row.function())?join(", ")?truncate(70, " ...")}.
   Written by damat from the table of functions to intercept; edit the table, not this file. */
#define DAMAT_PRELOADED ${preloaded?then(1, 0)}
#define DAMAT_HAS_DESCRIPTORS ${runtime.hasDescriptors()?then(1, 0)}
#define DAMAT_ROW_COUNT ${rows?size}

<#include "runtime/prologue.h" parse=false>

#include "${headerName}"

DAMAT_QUIET
#pragma GCC diagnostic ignored "-Wcast-qual"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wunused-function"
<#if preloaded>

<#include "runtime/libc/binding.h" parse=false>
</#if>

#if DAMAT_PROBES_ON
<#include "runtime/interceptions.h" parse=false>

<#list probeModels as group, models>
static const damat_choice damat_group_choices_${group}[] = {
  <#list models.choices() as choice>
    ${choice.inC()},
  </#list>
};
static const damat_probe_models damat_group_models_${group} = ${models.row("damat_group_choices_" + group).inC()};

</#list>
static const damat_interception damat_interceptions[DAMAT_ROW_COUNT] = {
<#list rows as row>
  <#assign filter = row.filter(), group = groups[row?index]>
    {DAMAT_${row.standard()?then(row.function()?upper_case, "CUSTOM")}, DAMAT_${row.message().after()?then("RECEIVING", "SENDING")},
     ${row.models()[0]}, ${group}, ${row.hasLayouts()?then("&damat_group_models_" + group, "NULL")},
     ${row.findsEnds()?then("sizeof(${row.message().buffer().declared().unit()}) == 1", "0")},
     ${shared[row?index]?then(1, 0)}, ${row.message().isSource()?then(1, 0)}, ${row.hasCanFrames()?then(1, 0)},
     ${literals[row.file()]}, ${row.line()}, ${literals[filter.program()]}, ${paths[filter.path()]},
     ${pathRows[filter.path()]}, ${filter.port()}, ${filter.localPort()}, ${filter.remotePort()}},
</#list>
};
<#list runtime.paths as path>

  <#include "runtime/${path}" parse=false>
</#list>
<#if !preloaded>
#else
/* The linker's flags name these even with probes off. All take only integers and pointers, in at most eight words. */
#define DAMAT_ARGUMENTS (long a, long b, long c, long d, long e, long f, long g, long h)
#define DAMAT_FORWARD(name) \
  __attribute__((__weak__)) long damat_wrapper_##name DAMAT_ARGUMENTS __asm__("__wrap_" #name); \
  long damat_next_##name DAMAT_ARGUMENTS __asm__("__real_" #name); \
  long damat_wrapper_##name DAMAT_ARGUMENTS { return damat_next_##name(a, b, c, d, e, f, g, h); }
  <#list runtime.forwardingLines as line>
${line}
  </#list>
</#if>
#endif
<#list structs as type, struct>

typedef struct __attribute__((__may_alias__)) {
  <#list struct.members() as member>
  ${member.element().type()} m${member?index}<#if member.count() gt 0>[${member.count()}]</#if>;
  </#list>
} ${type};
</#list>
<#list functions as name, indexes>

<@custom.wrapper name, name?index, indexes/>
</#list>
