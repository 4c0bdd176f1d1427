// Appended to a report: uses the page as a reader would, and leaves what it saw for test_report.py.
'use strict';

{
    const all = (/** @type {string} */ selector) =>
        /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector) ]);
    const texts = (/** @type {string} */ selector) => all(selector).map(each => each.textContent);
    const rows = () => all('#classes tbody tr').map(row => [...row.children].map(each => each.textContent));
    const press = (/** @type {string} */ selector, index = 0) => {
        all(selector)[index].click();
        return rows();
    };
    const search = (/** @type {string} */ text) => {
        const [box] = all('#filter');
        box.value = text;
        box.dispatchEvent(new Event('input'));
        return rows();
    };
    const canvas = document.getElementsByTagName('canvas')[0];
    const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data || new Uint8Array();

    const seen = {
        headline : texts('h1')[0],
        findings : texts('#findings li'),
        path : texts('#retainers li:first-child .path code'),
        sites : texts('#sites tbody tr:first-child td'),
        decisions : texts('#decisions td:nth-child(2)'),
        injected : all('img, b').length,
        curves : all('polyline').map(curve => new Set(curve.getAttribute('points')?.split(' ')).size),
        pauses : all('#pauses rect').length,
        chunks : all('#chunks rect').length,
        hasNaN : all('svg').some(chart => chart.outerHTML.includes('NaN')),
        mapColours : new Set(new Uint32Array(pixels.buffer)).size,
        bySize : rows(),
        byInstances : press('#classes th button', 2),
        reversed : press('#classes th button', 2),
        byName : press('#classes th button', 0),
        found : search('ORDEREDcoll'),
        mine : search('') && press('#mine'),
    };
    document.body.textContent = `seen:${encodeURIComponent(JSON.stringify(seen))}:`;
}
