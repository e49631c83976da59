import damat.DamatProbes;

// Call each probe where a message of its kind passes, with a byte[], a ByteBuffer or Netty's ByteBuf.
<#list probes?filter(each -> !each.isInASharedOne()) as probe>
  <#assign call = probe.name() + probe.takesAnIdentifier()?then("_id(identifier, ", "(") + "message)">

  <#if probe.needsDelivery()>
for (var out : DamatProbes.deliver_FM_${call}) send(out); // out has the type of message
  <#else>
DamatProbes.mutate_FM_${call};
  </#if>
</#list>
