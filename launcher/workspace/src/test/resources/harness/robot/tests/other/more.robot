*** Test Cases ***
Any* 1
    Fail
