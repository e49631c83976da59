# damat asks this harness how each test is run. After you add tests, run damat discover.
test_harness=${harness}
test_harness_path=${source}
