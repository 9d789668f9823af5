id: unit-test-generator
name: Unit test generator
version: 1.0.0
description: Writes unit tests in the project's own framework and style, and proves that they can fail. Use when asked to test a function or module, add a regression test or raise coverage.
license: MIT
tags: [testing]
parameters:
  - name: target_file
    type: string
    required: true
    description: Source file to test
  - name: framework
    type: string
    default: auto
    description: Test framework; auto means the one that the project uses
  - name: coverage_threshold
    type: number
    default: 80
    description: Wanted line coverage of the file, in percent
prompt_file: prompt.md
schema_file: schema.json
examples:
  - input: target_file=src/pricing.py
    output: Writes tests/test_pricing.py, runs it and reports the coverage of pricing.py
