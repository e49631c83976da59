<#list runtime.wrappedSymbols + functions?keys as name>
-Wl,--wrap=${name}
</#list>
