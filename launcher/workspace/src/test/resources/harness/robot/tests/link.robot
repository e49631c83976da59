*** Settings ***
Documentation    Each name ends in the status that damat must get for it.

*** Test Cases ***
Same name 0
    [Tags]    slow
    No Operation

Samename 0
    Run Keyword And Expect Error    *    Fail    expected

Wrong value 1
    Should Be Equal    10    11
    [Teardown]    No Operation

No board 77
    Skip

Too slow 124
    [Documentation]    Real timeouts do not work in the build for the JVM, so this gives only their message.
    Fail    Test timeout 1 second exceeded.
