The results of one run of damat, which corrupts the messages of a program to see whether its tests notice.

Open results/report.html in a browser. It explains its terms and needs no network.

  results/        the reports
  results/runs/   the journal of every execution, and the logs that verdicts rest on
  as-read/        the tables as the journal has them
  the other files the tables and scripts of the run

Passwords, tokens and keys are replaced by [masked]. A script that held one no longer has the SHA-256 given below.

To check that no file is damaged, run this here:  sha256sum --check SHA256SUMS
To make the reports again from the journal:       damat report

<#list facts as fact>
${fact}
</#list>
<#list warnings as warning>

Warning: ${warning}
</#list>
