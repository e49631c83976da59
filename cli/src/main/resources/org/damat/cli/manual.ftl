<#function roff text>
  <#return "\\&" + text?replace("\\", "\\e")?replace("-", "\\-")?replace("'", "\\(aq")>
</#function>
<#macro described term lines>
.TP
.B "${roff(term)}"
${roff(lines?join(" "))}
</#macro>
<#assign name = command.qualifiedName("-")>
.TH "${name?upper_case}" 1 "" "${version}" "damat manual"
.SH NAME
${name} \- ${roff(command.usageMessage().description()?join(" "))}
.SH SYNOPSIS
${roff(synopsis)}
<#list subcommands>
.SH COMMANDS
  <#items as each>
    <@described each.qualifiedName("-") + "(1)", each.usageMessage().description()/>
  </#items>
</#list>
.SH OPTIONS
<#list command.positionalParameters() as parameter>
  <@described parameter.paramLabel(), parameter.description()/>
</#list>
<#list command.options() as option>
  <#assign names = option.names()?join(", ")>
  <#assign flag = option.negatable()?then(names?replace("--", "--[no-]"), names)>
  <#assign value = (option.arity().max() > 0)?then(" " + option.paramLabel(), "")>
  <@described flag + value, option.description()/>
</#list>
.SH "EXIT STATUS"
<#list statuses as status>
  <@described status?index?c, [status]/>
</#list>
.SH "SEE ALSO"
The manual, from share/damat/README.md in damat's own folder.
