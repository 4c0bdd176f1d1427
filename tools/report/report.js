// Draws the facts that HeapReport wrote into the page. A program's words only ever become text nodes.
'use strict';

/**
 * Sizes are in bytes, and times in microseconds.
 * @typedef {[young: number, old: number, large: number]} Use
 * @typedef {[end: number, longestPause: number, work: number, most: Use, least: Use]} Spell
 * @typedef {{name: string, category: string?, isProgram: boolean, instances: number, bytes: number,
 *            moreInstances: number, moreBytes: number}} ClassRow
 * @typedef {{name: string, path: string[], instances: number, bytes: number, origin: string?,
 *            contents: [string, number][]}} Retainer
 * @typedef {{line: string, method: string, className: string, bytes: number, liveBytes: number}} Site
 * @typedef {{cellsPerSegment: number, livePercent: number[], deadPercent: number[], freeChunks: number[],
 *            live: number, dead: number, free: number, largestChunk: number, sizeAfterCollecting: number,
 *            sizeAfterCompacting: number, compactionTime: number}} OldSpace
 * @typedef {{program: string?, failure: string?, limit: number, memory: Record<string, number>, map: OldSpace,
 *            history: {now: number, spells: Spell[], decisions: [number, string, string][], decisionCount: number},
 *            hasGrowth: boolean, classes: ClassRow[], sites: Site[], retainers: Retainer[]}} Facts
 * @typedef {Node | string} Content
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Facts} */
const facts = JSON.parse(byId('facts').textContent || '');
const {memory, map, retainers, sites} = facts;
const {now, spells, decisions, decisionCount} = facts.history;
const megabyte = 1024 * 1024;
const liveBytes = facts.classes.reduce((sum, row) => sum + row.bytes, 0);
const liveObjects = facts.classes.reduce((sum, row) => sum + row.instances, 0);

// Words and elements

/** @type {(number: number) => string} */
const count = number => number.toLocaleString('en-US');
/** @type {(number: number) => string} */
const brief = number => count(Number(number.toFixed(Math.abs(number) < 10 ? 1 : 0)));
/** @type {(number: number, noun: string) => string} */
const many = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
/** @type {(part: number, whole: number) => string} */
const share = (part, whole) => `${brief(whole > 0 ? 100 * part / whole : 0)}%`;
/** @type {(time: number) => string} */
const duration = time => time < 1e3 ? `${brief(time)} µs`
                         : time < 1e6 ? `${brief(time / 1e3)} ms`
                                      : `${brief(time / 1e6)} s`;

/** @param {number} bytes */
function size(bytes) {
    const power = Math.min(4, Math.floor(Math.log2(Math.max(1, Math.abs(bytes))) / 10));
    return `${brief(bytes / 1024 ** power)} ${['B', 'KB', 'MB', 'GB', 'TB'][power]}`;
}

/** @type {(tag: string, className: string, ...children: Content[]) => HTMLElement} */
function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>, text?: string) => Element} */
function shape(parent, tag, attributes, text = '') {
    const made = document.createElementNS(parent.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.textContent = text;
    return parent.appendChild(made);
}

/** @type {(id: string, figures: Record<string, string>) => void} */
function showFigures(id, figures) {
    for (const [name, value] of Object.entries(figures))
        byId(id).append(element('div', '', element('dt', '', name), element('dd', '', value)));
}

// Findings

/** @type {(line: string | null | undefined) => Content[]} */
const madeAt = line => line ? [' Most of it was made at ', element('code', '', line), '.'] : [];

function compaction() {
    const gain = map.sizeAfterCollecting - map.sizeAfterCompacting;
    const pays = gain >= 4 * megabyte && gain >= map.sizeAfterCollecting / 5;
    const pause = duration(map.compactionTime);
    return `Compacting old space would ${pays ? 'pay' : 'not pay'}: it would give back ` +
           `${gain > 0 ? size(gain) : 'no'} more than collecting does, in a pause of about ${pause}.`;
}

function showFindings() {
    const [largest] = retainers;
    const dominates = largest !== undefined && largest.bytes >= liveBytes / 4;
    const subject = facts.program || 'The program';
    /** @type {(...parts: Content[]) => void} */
    const find = (...parts) => byId('findings').append(element('li', '', ...parts));

    const state = facts.failure ? `${subject} ran out of memory` : `${subject} keeps ${size(liveBytes)} alive`;
    byId('headline').textContent =
        dominates ? `${state}: ${largest.name} holds ${share(largest.bytes, liveBytes)} of the heap` : state;
    document.title = `Heap report: ${subject}`;
    document.body.classList.toggle('failed', facts.failure !== null);

    if (facts.failure) find(`${facts.failure}.`);
    if (dominates)
        find(element('code', '', largest.path.join(' -> ')),
             ` holds ${size(largest.bytes)} in ${many(largest.instances, 'object')}.`, ...madeAt(largest.origin));
    else
        find('No one object holds as much as a quarter of the heap.');
    const grown = facts.classes.filter(row => row.moreBytes > 0 && row.moreInstances > 0)
                      .sort((a, b) => b.moreBytes - a.moreBytes);
    const [most] = grown, own = grown.find(row => row.isProgram);
    /** @type {(row: ClassRow) => Content[]} */
    const growth =
        row => [element('code', '', row.name), `, by ${many(row.moreInstances, 'instance')} (${size(row.moreBytes)}).`,
                ...madeAt(sites.find(site => site.className === row.name && site.liveBytes > 0)?.line)];
    if (most)
        find('The class that grew most is ', ...growth(most),
             ...own && own !== most ? [' Of the program’s own, it is ', ...growth(own)] : []);
    find(memory.pauses === 0
             ? 'The program never had to pause.'
             : `Pauses took ${share(memory.totalPauseMicroseconds, now)} of the run’s ${duration(now)}, ` +
                   `and the longest was ${duration(memory.longestPauseMicroseconds)}.`);
    find(compaction());

    showFigures('figures', {
        'Alive': size(liveBytes),
        'Objects': count(liveObjects),
        'Heap size': size(Math.max(memory.edenBytes, memory.edenUsedBytes) +
                          Math.max(2 * memory.survivorBytes, memory.survivorUsedBytes) + memory.oldBytes +
                          memory.fixedBytes + memory.largeBytes),
        'Heap limit': size(facts.limit),
        'Scavenges': count(memory.scavenges),
        'Global collections': count(memory.incrementalCollections + memory.fullCollections),
    });
}

function showRetainers() {
    const notable = retainers.filter((each, rank) => rank === 0 || each.bytes >= liveBytes / 200);
    for (const {name, path, instances, bytes, origin, contents} of notable) {
        const fill = element('div', '');
        fill.style.width = `${100 * bytes / liveBytes}%`;
        const steps = path.flatMap(step => [element('span', '', '→'), element('code', '', step)]).slice(1);
        const kinds = contents.map(([kind, number]) => `${count(number)} ${kind}`).join(', ');
        const summary = ` ${many(instances, 'object')}, mostly ${kinds}.`;
        byId('retainers')
            .append(element(
                'li', '',
                element('div', '', element('strong', '', size(bytes)),
                        element('span', 'note', ` ${share(bytes, liveBytes)}`), element('div', 'bar', fill)),
                element('div', '', element('strong', '', name), element('span', 'note', summary, ...madeAt(origin)),
                        element('div', 'path', ...steps))));
    }
}

// Charts

/**
 * A round step that covers `range` in at most `steps`.
 * @type {(range: number, steps: number, base: number) => number}
 */
function stepFor(range, steps, base) {
    const least = Math.max(1, range / steps), unit = base ** Math.floor(Math.log(least) / Math.log(base));
    return unit * ([1, 2, 5, 10, 20, 50, 100, 200, 500].find(factor => unit * factor >= least) || base);
}

/**
 * Clears a chart and draws its scale. Answers it with what turns a share of its width, and a value, into a place.
 * @param {string} id @param {number} highest @param {number} base @param {(value: number) => string} label
 */
function chart(id, highest, base, label) {
    const svg = byId(id), {width, height} = svg.getBoundingClientRect();
    const left = 54, right = width - 8, top = 8, bottom = height - 20;
    const step = stepFor(highest, height > 150 ? 4 : 3, base), ceiling = Math.max(1, Math.ceil(highest / step)) * step;
    const x = (/** @type {number} */ part) => left + part * (right - left);
    const y = (/** @type {number} */ value) => bottom - value / ceiling * (bottom - top);
    svg.replaceChildren();
    for (let value = 0; value <= ceiling; value += step) {
        shape(svg, 'line', {class: 'grid', x1: left, x2: right, y1: y(value), y2: y(value)});
        shape(svg, 'text', {'x': left - 6, 'y': y(value) + 4, 'text-anchor': 'end'}, value ? label(value) : '0');
    }
    /** @type {(part: number, text: string) => void} */
    const mark = (part, text) => {
        shape(svg, 'text', {'x': x(part), 'y': height - 4, 'text-anchor': 'middle'}, text);
    };
    /** @type {(part: number, wide: number, value: number, tint: string, title: string) => void} */
    const bar = (part, wide, value, tint, title) => {
        const tall = Math.max(1, bottom - y(value));
        shape(shape(svg, 'rect', {class: tint, x: x(part) - wide / 2, width: wide, y: bottom - tall, height: tall}),
              'title', {}, title);
    };
    return {svg, width, x, y, mark, bar};
}

/** @type {typeof chart} */
function timeChart(id, highest, base, label) {
    const drawn = chart(id, highest, base, label), step = stepFor(now, drawn.width / 90, 1000);
    for (let time = 0; time < 0.96 * now; time += step) drawn.mark(time / now, time ? duration(time) : '0');
    return drawn;
}

/** @type {(id: string, spaces: Record<string, number>) => void} */
function drawSpaces(id, spaces) {
    const last = [
        memory.edenUsedBytes + memory.survivorUsedBytes, memory.oldUsedBytes + memory.fixedUsedBytes, memory.largeBytes
    ];
    /** @type {(space: number) => number[][]} */
    const pointsOf =
        space => [[0, 0], ...spells.flatMap(([end, , , most, least]) => [[end, most[space]], [end, least[space]]]),
                  [now, last[space]]];
    const highest = Math.max(...Object.values(spaces).flatMap(space => pointsOf(space).map(point => point[1])));
    const {svg, x, y} = timeChart(id, highest, 1024, size);
    for (const [tint, space] of Object.entries(spaces)) {
        const points =
            pointsOf(space).map(([time, bytes]) => `${x(time / now).toFixed(1)},${y(bytes).toFixed(1)}`).join(' ');
        shape(svg, 'polygon', {class: `area ${tint}`, points: `${points} ${x(1)},${y(0)}`});
        shape(svg, 'polyline', {class: `edge ${tint}`, points});
    }
}

function drawPauses() {
    const works = [
        ['young', 'scavenge'], ['old', 'incremental step'], ['large', 'full collection'], ['alarm', 'compaction'],
        ['dead', 'compilation']
    ];
    const {bar} = timeChart('pauses', memory.longestPauseMicroseconds, 1000, duration);
    for (const [end, pause, work] of spells)
        bar(end / now, work === 2 || work === 3 ? 4 : 2, pause, works[work][0],
            `${works[work][1]} of ${duration(pause)} at ${duration(end)}`);
}

function drawChunks() {
    const smallest = 4, chunks = map.freeChunks.slice(smallest);  // nothing is under 16 bytes
    const {width, mark, bar} = chart('chunks', Math.max(...chunks), 10, count);
    chunks.forEach((number, index) => {
        const part = (index + 0.5) / chunks.length, bytes = 2 ** (index + smallest);
        if (index % 3 === 0) mark(part, size(bytes));
        if (number > 0)
            bar(part, 0.6 * width / chunks.length, number, 'old', `${many(number, 'chunk')} from ${size(bytes)}`);
    });
}

// A column of pixels for each cell, coloured from the bottom up in proportion.
function drawMap() {
    const canvas = /** @type {HTMLCanvasElement} */ (byId('map'));
    const columns = 256, rows = Math.ceil(map.livePercent.length / columns);
    const tall = Math.max(2, Math.min(40, Math.floor(190 / rows) - 1));
    canvas.width = columns;
    canvas.height = Math.max(1, rows * (tall + 1));
    canvas.style.height = `${canvas.height}px`;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const [free, dead, live] =
        ['--free', '--dead', '--old'].map(name => getComputedStyle(canvas).getPropertyValue(name));
    map.livePercent.forEach((percent, cell) => {
        const layers = {[free]: 100, [dead]: percent + map.deadPercent[cell], [live]: percent};
        for (const [tint, part] of Object.entries(layers)) {
            pen.fillStyle = tint;
            pen.fillRect(cell % columns, Math.floor(cell / columns) * (tall + 1) + tall, 1, -tall * part / 100);
        }
    });
}

function drawCharts() {
    drawSpaces('tenured', {old: 1, large: 2});
    drawSpaces('young', {young: 0});
    drawPauses();
    drawChunks();
    drawMap();
}

// Tables

function showClasses() {
    /**
     * @typedef {{title: string, key: keyof ClassRow, format?: (number: number) => string, isChange?: boolean}} Column
     */
    /** @type {Column[]} */
    const all = [
        {title: 'Class', key: 'name'},
        {title: 'Category', key: 'category'},
        {title: 'Instances', key: 'instances', format: count},
        {title: 'Size', key: 'bytes', format: size},
        {title: 'Growth in instances', key: 'moreInstances', format: count, isChange: true},
        {title: 'Growth in size', key: 'moreBytes', format: size, isChange: true},
    ];
    const columns = all.filter(column => facts.hasGrowth || !column.isChange);
    const table = /** @type {HTMLTableElement} */ (byId('classes'));
    const [filter, mine] = /** @type {HTMLInputElement[]} */ ([byId('filter'), byId('mine')]);
    let sorted = columns[3], descending = true;

    /** @type {(row: ClassRow, column: Column) => HTMLElement} */
    function cell(row, {key, format, isChange}) {
        const number = Number(row[key]);
        if (!format) return element('td', '', String(row[key] || ''));
        if (!isChange) return element('td', 'number', format(number));
        return element('td', `number ${number > 0 ? 'more' : 'less'}`,
                       number ? (number > 0 ? '+' : '') + format(number) : '');
    }

    function update() {
        const {key, format} = sorted, wanted = filter.value.trim().toLowerCase();
        const rows = facts.classes.filter(row => (row.isProgram || !mine.checked) &&
                                                 `${row.name} ${row.category || ''}`.toLowerCase().includes(wanted));
        rows.sort((a, b) =>
                      (descending ? -1 : 1) * (format ? Number(a[key]) - Number(b[key])
                                                      : String(a[key] || '').localeCompare(String(b[key] || ''))));
        table.tBodies[0].replaceChildren(...rows.map(
            row => element('tr', row.isProgram ? 'program' : '', ...columns.map(column => cell(row, column)))));
        for (const heading of table.rows[0].cells) heading.removeAttribute('aria-sort');
        table.rows[0].cells[columns.indexOf(sorted)].setAttribute('aria-sort', descending ? 'descending' : 'ascending');
        byId('shown').textContent = `${count(rows.length)} of ${count(facts.classes.length)} classes`;
    }

    for (const column of columns) {
        const button = element('button', '', column.title);
        button.onclick = () => {
            descending = column === sorted ? !descending : column.format !== undefined;
            sorted = column;
            update();
        };
        table.rows[0].append(element('th', column.format ? 'number' : '', button));
    }
    filter.oninput = mine.onchange = update;
    update();
}

function showSites() {
    const table = /** @type {HTMLTableElement} */ (byId('sites'));
    const filter = /** @type {HTMLInputElement} */ (byId('filter'));
    byId('lines').hidden = sites.length === 0;
    const update = () => table.tBodies[0].replaceChildren(
        ...sites.filter(site => site.className.toLowerCase().includes(filter.value.trim().toLowerCase()))
            .slice(0, 50)
            .map(({line, method, className, bytes, liveBytes: alive}) =>
                     element('tr', '', element('td', '', element('code', '', line)), element('td', '', className),
                             element('td', 'number', size(alive)), element('td', 'number', size(bytes)),
                             element('td', '', method))));
    filter.addEventListener('input', update);
    update();
}

function showOldSpace() {
    byId('verdict').textContent = compaction();
    showFigures('space', {
        'Live': size(map.live),
        'Garbage': size(map.dead),
        'Free': size(map.free),
        'Free chunks': count(map.freeChunks.reduce((sum, number) => sum + number, 0)),
        'Largest chunk': size(map.largestChunk),
        'Fragmentation': share(map.free - map.largestChunk, map.free),
    });
}

function showDecisions() {
    const table = /** @type {HTMLTableElement} */ (byId('decisions'));
    table.hidden = decisionCount === 0;
    byId('decided').textContent = decisionCount === 0 ? 'The heap stayed small, so there was nothing to decide.'
                                  : decisionCount > decisions.length
                                      ? `The last ${decisions.length} of ${count(decisionCount)}.`
                                      : '';
    for (const [time, action, reason] of decisions)
        table.tBodies[0].append(element('tr', '', element('td', 'number', duration(time)), element('td', '', action),
                                        element('td', '', reason)));
}

showFindings();
showRetainers();
showClasses();
showSites();
showOldSpace();
showDecisions();
drawCharts();
window.onresize = window.matchMedia('(prefers-color-scheme: dark)').onchange = drawCharts;
