// Embeds the report page's files in the executable, each ending in a zero.
    .section .rodata
    .global tenureReportHtml, tenureReportCss, tenureReportScript
tenureReportHtml:
    .incbin "report.html"
    .byte 0
tenureReportCss:
    .incbin "report.css"
    .byte 0
tenureReportScript:
    .incbin "report.js"
    .byte 0

    .section .note.GNU-stack, "", %progbits
