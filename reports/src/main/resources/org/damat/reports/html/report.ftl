<#macro table id name title columns>
  <section id="${id}" data-name="${name}">
    <h2 tabindex="-1">${title}</h2>
    <p class="soft"><#nested></p>
    <table class="list">
      <thead><tr><#list columns as column><th>${column}</th></#list></tr></thead>
      <tbody></tbody>
    </table>
  </section>
</#macro>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>damat report</title>
<style>
<#list ["report", "narrow", "print"] as part>
<#include "${part}.css" parse=false>
</#list>
</style>
</head>
<body>
<header>
  <div>
    <h1>Do the tests notice corrupted data?</h1>
    <div id="facts" class="soft"></div>
  </div>
  <div class="tools only-screen">
    <button id="theme" type="button" aria-pressed="false">Dark</button>
    <button id="print" type="button">Print</button>
  </div>
</header>
<nav id="sections" class="only-screen" aria-label="Sections"></nav>
<main>
  <noscript>This page needs JavaScript. The same results are in detailed_results.csv.</noscript>
  <section id="assessment" class="card">
    <h2 id="headline"></h2>
    <p class="soft">
      damat corrupted the program's messages in one way at a time, and ran the tests. Each way is a <em>mutant</em>.
      A test that fails <em>kills</em> it. The result is good when all three ratios below are 100%.
    </p>
    <dl>
      <dt>Next step</dt><dd id="next"></dd>
      <dt>What changed</dt><dd id="changes"></dd>
    </dl>
  </section>
  <ul id="remarks"></ul>
  <section id="ratios" aria-label="The three ratios"></section>
  <section id="deaths" class="card">
    <h3>How the tests noticed</h3>
    <ul id="causes"></ul>
  </section>
  <#list {"LIVE": "Survivors", "NOT_APPLIED": "Never sent", "NOT_COVERED": "Never reached"} as status, name>
  <section id="${status}" data-name="${name}">
    <h2 tabindex="-1"></h2>
    <p class="soft"></p>
    <ol class="suggestions"></ol>
  </section>
  </#list>
  <@table id="errors" name="Errors" title="Mutants that could not be judged"
          columns=["Mutant", "Data item", "Why"]>
    A build or a test gave no answer. These mutants count in no ratio.
  </@table>
  <section id="messages" data-name="Messages">
    <h2 tabindex="-1">Messages</h2>
    <p class="soft">Each box is a data item of a message, in the colour of its worst result. It links to its mutants.</p>
    <div id="strips"></div>
  </section>
  <@table id="requirements" name="Requirements" title="Score by requirement"
          columns=["Requirement", "Score", "Mutants", "Tests that name it"]>
    The score is that of the mutants whose rows name the requirement, whichever test killed them. NA means that none was applied.
  </@table>
  <@table id="waivers" name="Waivers" title="Waivers"
          columns=["Mutant", "Data item", "Change", "Reason"]>
    The fault model says that no test has to notice these. They were not run, and count in no ratio.
  </@table>
  <@table id="matrix" name="Tests" title="What each test kills"
          columns=["Test", "Applied", "Kills", "Only it kills", "In the small set"]>
    The tests in the small set together kill as many mutants as all tests do.
  </@table>
  <section id="table" data-name="All mutants">
    <h2 tabindex="-1">All mutants</h2>
    <div class="controls only-screen">
      <label class="wide">Search (press /) <input id="search" type="search" autocomplete="off"></label>
      <#list {"model": "Fault model", "item": "Data item", "operator": "Operator", "requirement": "Requirement",
              "cause": "Cause of the kill", "since": "Since the last run"} as name, label>
      <label>${label} <select name="${name}" autocomplete="off"><option value="">all</option></select></label>
      </#list>
    </div>
    <div class="controls">
      <span id="statuses" class="only-screen" role="group" aria-label="Statuses to show"></span>
      <span id="count" role="status"></span>
      <span id="filters" class="only-print"></span>
      <button id="clear" class="only-screen" type="button">Clear</button>
    </div>
    <table id="mutants">
      <thead><tr>
        <#list {"id": "Mutant", "item": "Data item", "operator": "Operator", "change": "Change", "status": "Status",
                "killedBy": "Killed by"} as key, label>
        <th><button type="button" value="${key}">${label}</button></th>
        </#list>
        <th>Log and replay</th>
      </tr></thead>
      <tbody id="rows"></tbody>
    </table>
    <p id="nothing">No mutant matches. Choose Clear to see all of them.</p>
    <button id="more-rows" class="more" type="button"></button>
    <p id="announcement" class="unseen" role="status"></p>
  </section>
  <section id="terms" data-name="Terms">
    <h2 tabindex="-1">What the terms mean</h2>
    <div class="card">
      <h3>Ratios</h3>
      <dl>
        <dt>Fault model coverage</dt>
        <dd>A <em>fault model</em> lists the faults of one kind of message.
          This is the share of them whose message a test sends.</dd>
        <dt>Mutation operation coverage</dt>
        <dd>The mutants of those models are <em>covered</em>.
          This is the share of them that were <em>applied</em>: they changed data.</dd>
        <dt>Mutation score</dt>
        <dd>The share of the applied mutants that a test killed. A ratio with nothing to count is NA.</dd>
      </dl>
      <h3>Statuses</h3>
      <dl id="status-terms"></dl>
      <h3>Operators: the ways to corrupt data</h3>
      <dl id="operator-terms"></dl>
    </div>
  </section>
  <section id="about" data-name="About this run">
    <h2 tabindex="-1">About this run</h2>
    <dl id="about-facts" class="card"></dl>
  </section>
</main>
<script id="data" type="application/json"><@data/></script>
<script>
'use strict';
<#list ["elements", "view", "overview", "sections", "messages", "search", "rows", "table", "page"] as part>
<#include "${part}.js" parse=false>
</#list>
</script>
</body>
</html>
