#include "${headerName}"

/* Call each probe where a message of its kind passes. */
<#list probes?filter(each -> !each.isInASharedOne()) as each>
  <#assign probe = "mutate_FM_" + each.name(), model = each.firstModel()>
  <#assign call = probe + each.takesAnIdentifier()?then("_id(identifier, ", "_n(") + "buffer, length)">

  <#if model.takesAStruct()>
${probe}(pointer); /* to a struct with ${model.members()?first.path()} */
  <#elseif each.needsDelivery()>
damat_delivery out = ${call}; /* of ${model.element().spelling()} */
while (damat_deliver(&out)) send(link, out.data, out.length, 0);
  <#elseif each.needsALength()>
${call}; /* of ${model.element().spelling()} */
  <#else>
${probe}(buffer); /* of ${model.element().spelling()}; or, safer, ${probe}_n(buffer, length); */
  </#if>
</#list>
