<#-- The wrappers of the functions that the table declares. Parameter N is called pN, and member N of a struct mN. -->
<#function parameters signature>
  <#return (0..<signature.parameters()?size)?map(index -> signature.parameters()[index].type() + " p" + index)?join(", ")>
</#function>
<#function arguments signature>
  <#return (0..<signature.parameters()?size)?map(index -> "p" + index)?join(", ")>
</#function>
<#function valueOf operand>
  <#local parameter = "p" + operand.parameter(), path = operand.members()?map(index -> "m" + index)?join(".")>
  <#if !operand.isMember()><#return parameter></#if>
  <#return operand.isBehindAPointer()?then("((${operand.root().struct().get().type()} *)${parameter})->", parameter + ".") + path>
</#function>
<#function bufferOf message>
  <#return message.isIndirect()?then("*(void **)", "") + valueOf(message.buffer())>
</#function>
<#function lengthOf message>
  <#local buffer = message.buffer().declared()>
  <#switch message.length().name()>
    <#on "UNKNOWN"><#return "DAMAT_UNKNOWN">
    <#on "FIXED"><#return "(${message.fixedLength()}${(buffer.count() > 0)?then('', ' / call.unit')})">
    <#on "RESULT"><#return "result">
    <#default>
      <#local operand = message.lengthOperand().get()>
      <#return operand.declared().pointer()?then("*(${operand.declared().number()} *)", "") + valueOf(operand)>
  </#switch>
</#function>
<#function identifierOf message>
  <#return message.identifier().isPresent()?then("(uint32_t)" + valueOf(message.identifier().get()), "-1")>
</#function>
<#-- Whether the call that has returned brought no message. -->
<#function hasFailed row>
  <#local result = row.signature().result(), success = row.message().success()>
  <#if result.type() == "void"><#return "0"></#if>
  <#if success?has_content && success != "length"><#return "receive.result != " + success></#if>
  <#return (result.pointer() || result.type() == "bool")?then("!result", "receive.result < 0")>
</#function>
<#macro receiving row invoke leave>
  <#local message = row.message(), length = lengthOf(message), result = row.signature().result(), operand = message.buffer()>
  <#local isOutput = message.length().name() == "BEHIND_ARGUMENT", isSettable = isOutput || message.length().name() == "RESULT">
  <#local ownsBuffer = !operand.isMember() && !message.isIndirect(), cast = result.pointer()?then("(uintptr_t)", "")>
  <#local offersCapacity = isOutput && ownsBuffer && !message.capacity().isPresent()>
  <#if operand.isInlineArray()>
    <#local capacity = operand.declared().count()>
  <#elseif message.capacity().isPresent()>
    <#local capacity = valueOf(message.capacity().get())>
  <#else>
    <#local capacity = (isSettable && !offersCapacity)?then("DAMAT_UNKNOWN", length)>
  </#if>
  damat_custom_receive receive = {call, (size_t)${capacity}, 0, 0, 0, 0};
  <#if isOutput>
  size_t offered_length = (size_t)${length};
  </#if>
  if (<#if ownsBuffer>damat_take_pending_output(&receive, ${bufferOf(message)})<#else>0</#if>) {
  <#if result.type() != "void">
    result = (${result.type()})${cast}receive.result;
  </#if>
  } else {
    do {
  <#if isOutput>
      ${length} = offered_length;
  </#if>
      ${invoke};
  <#if result.type() != "void">
      receive.result = (int64_t)${cast}result;
  </#if>
      if (${hasFailed(row)}) ${leave};
  <#if message.length().name() == "UNKNOWN">
      damat_probe_bare_pointer(&call, ${bufferOf(message)});
      ${leave};
  </#if>
      receive.length = (size_t)${length}, receive.call.identifier = ${identifierOf(message)};
  <#if offersCapacity>
      /* A length that is only an output may have held anything. */
      if (receive.capacity < receive.length) receive.capacity = receive.length;
  </#if>
    } while (!damat_probe_custom_receive(&receive, ${bufferOf(message)}));
  }
  <#if isSettable>
  ${length} = receive.length;
  </#if>
</#macro>
<#macro sending row invoke leave>
  <#local message = row.message(), length = lengthOf(message), result = row.signature().result(), operand = message.buffer()>
  <#local isSettable = message.length().name() == "ARGUMENT", buffer = valueOf(operand), isArray = operand.isInlineArray()>
  <#local returnsLength = isSettable && result.isInteger() && message.success() == "length">
  <#local swapsBuffer = operand.isSharedWithTheCaller() && !isArray>
  <#local swapsLength = isSettable && message.lengthOperand().get().isSharedWithTheCaller()>
  <#list row.copiedStructs() as index>
    <#local struct = row.signature().parameters()[index].struct().get().type()>
  ${struct} copy_${index} = *(${struct} *)p${index};
  p${index} = &copy_${index};
  </#list>
  damat_custom_send custom;
  size_t offered_length = (size_t)${length};
  <#if swapsBuffer || swapsLength>
  damat_swap swap = {${buffer}, ${buffer}, offered_length, offered_length};
  </#if>
  <#if message.length().name() == "UNKNOWN">
  damat_probe_bare_pointer(&call, ${buffer});
  </#if>
  if (<#if isArray>offered_length > ${operand.declared().count()} ||</#if>
      !damat_begin_custom_send(&custom, &call, ${buffer}, offered_length, ${operand.declared().constant()?then(1, 0)})) {
    ${invoke};
    ${leave};
  }
  <#if result.type() != "void" && message.success()?has_content>
  result = (${result.type()})${(message.success() == "length")?then("offered_length", message.success())};
  <#elseif result.type() != "void">
  damat_require_real_call(&custom.send);
  </#if>
  while (damat_prepare_write(&custom.send)) {
    size_t length = custom.send.length / call.unit;
  <#if isArray>
    length = damat_fill_array(${buffer}, sizeof ${buffer}, &custom.send) / call.unit;
  <#else>
    ${buffer} = (void *)custom.send.bytes;
  </#if>
  <#if isSettable>
    ${length} = length;
  </#if>
  <#if swapsBuffer || swapsLength>
    swap.replacement = ${buffer}, swap.replacement_length = length;
  </#if>
    ${invoke};
  <#if returnsLength && isArray>
    if ((size_t)result == length) result = (${result.type()})offered_length;
  </#if>
    damat_finish_write(&custom.send, ${(returnsLength && !isArray)?then("(int64_t)result * (int64_t)call.unit", "INT64_MAX")});
    (void)length;
  }
  damat_end_send(&custom.send);
  <#if returnsLength && !isArray>
  if (custom.send.consumed_length) result = (${result.type()})(custom.send.consumed_length / call.unit);
  </#if>
  <#-- A struct that was not changed is not touched again, since the function may have freed it. -->
  <#if swapsBuffer>
  if (swap.replacement != swap.original) ${buffer} = damat_restore_pointer(&swap, ${buffer}, call.unit);
  </#if>
  <#if swapsLength>
  if (swap.replacement_length != offered_length && (size_t)${length} == swap.replacement_length) ${length} = offered_length;
  </#if>
</#macro>
<#-- Each row is a function that calls that of the row before; the first calls the real one. -->
<#macro layer rowIndex number target>
  <#local row = rows[rowIndex], signature = row.signature(), message = row.message(), descriptor = row.filter().descriptor()>
  <#local type = signature.result().type(), first = signature.parameters()[0]>
  <#local invoke = (type == "void")?then("", "result = ") + target + arguments(signature) + ")">
  <#local leave = (type == "void")?then("return", "return result")>
  <#local isFirstALink = message.buffer().parameter() != 0 && (first.pointer() || !first.struct().isPresent())
      && !row.copiedStructs()?seq_contains(0) && !row.isFirstParameterData()>
  <#local pointers = row.structPointers() + message.isIndirect()?then([message.buffer().parameter()], [])>
  <#if message.lengthOperand().isPresent() && message.lengthOperand().get().declared().pointer()>
    <#local guard = " || !" + valueOf(message.lengthOperand().get())>
  </#if>
static ${type} damat_row_${rowIndex}(damat_function_${number} *real, ${parameters(signature)}) {
  <#if type != "void">
  ${type} result = 0;
  </#if>
  if (!damat_is_row_enabled(${rowIndex})<#list pointers as index> || !p${index}</#list>${guard!""}) {
    ${invoke};
    ${leave};
  }
  const damat_custom_call call = {${rowIndex}, sizeof(${message.buffer().declared().unit()}), ${isFirstALink?then("(uintptr_t)p0", "0")},
      ${descriptor.isPresent()?then("1, (int)" + valueOf(descriptor.get()), "0, -1")}, ${identifierOf(message)}};
  <#local body = message.after()?then(receiving, sending)>
  <@body row, invoke, leave/>
  ${leave};
}

</#macro>
<#macro wrapper name number indexes>
  <#local signature = rows[indexes[0]].signature(), type = signature.result().type()>
  <#local give = (type == "void")?then("", "return ")>
typedef ${type} damat_function_${number}(${parameters(signature)});

#if DAMAT_PROBES_ON
  <#list indexes as rowIndex>
    <@layer rowIndex, number, rowIndex?is_first?then("real(", "damat_row_${indexes[rowIndex?index - 1]}(real, ")/>
  </#list>
#endif

  <#if !preloaded>
damat_function_${number} damat_real_${number} __asm__("__real_${name}");
  </#if>
DAMAT_EXPORTED damat_function_${number} damat_wrapper_${number} __asm__("${preloaded?then("", "__wrap_")}${name}");
${type} damat_wrapper_${number}(${parameters(signature)}) {
  <#if preloaded>
  static void *shared_cache;
  static __thread damat_binding binding;
  damat_function_${number} *real =
      (damat_function_${number} *)damat_bind_function(&shared_cache, &binding, __builtin_return_address(0), "${name}");
  <#else>
  damat_function_${number} *real = damat_real_${number};
  </#if>
#if DAMAT_PROBES_ON
  ${give}damat_row_${indexes?last}(real, ${arguments(signature)});
#else
  ${give}real(${arguments(signature)});
#endif
}
</#macro>
