id: color-contrast
name: Color contrast
version: 1.0.0
description: Computes the WCAG 2 contrast ratio of a text color on a background, and finds the nearest shade that passes. Use when choosing colors, or when checking that text or controls are readable and accessible.
license: MIT
tags: [accessibility, design, css]
handler: handler.cjs
requires:
  bins: [node]
parameters:
  - name: foreground
    type: string
    required: true
    description: Color of the text or control, as 3 or 6 hexadecimal digits
  - name: background
    type: string
    default: "#ffffff"
    description: Color behind it, as 3 or 6 hexadecimal digits
  - name: level
    type: string
    default: AA
    options: [AA, AAA]
    description: WCAG level to meet
  - name: large
    type: boolean
    default: false
    description: Whether the text is at least 24px, or 18.66px and bold
examples:
  - input: "foreground=#777777"
    output: "Reports 4.47, which fails AA on white, and suggests #767676"
