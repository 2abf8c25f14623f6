// Does the editor stay quick as a workflow grows? Times one of 10 nodes and one of 500 in Chromium, on the production build.

import { chromium } from '@playwright/test'
import { PASSWORD, signIn } from '../e2e/support/browser'
import { Installation } from '../e2e/support/installation'
import { findChromium } from '../scripts/steps/chromium.mjs'
import { workflowOf } from './editor-workflows'
import { inRounds } from './support/rounds'
import { machine, percentile } from './support/statistics'

const SIZES = [10, 500]
const ROUNDS = Number(process.argv[2] ?? 5)
const FRAMES = 90
const MOST_RATIO = { open: 2, frame: 1.5 }

const card = (page, id) => page.locator(`.react-flow__node[data-id="${id}"]`)

/** In the page: notes when the first frame with nodes, edges and a working pan has been painted. */
function watchOpening() {
  window.opened = new Promise((resolve) => {
    const look = () => {
      const isDrawn =
        document.querySelector('.react-flow__edge') && document.querySelector('.react-flow__renderer')?.__zoom
      if (isDrawn) setTimeout(() => resolve(performance.now()))
      else setTimeout(() => requestAnimationFrame(look), 4)
    }
    look()
  })
}

/**
 * In the page: gives one input for each frame, and times each from the input until it has been drawn. It fails unless
 * nearly every input changed what `watched` shows, so a gesture that did not take hold cannot pass as a quick one.
 */
async function timeFrames({ gesture, watched, frames }) {
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = resolve
      port2.postMessage(null)
    })
  const element = document.querySelector(watched)
  const { x, y } = element.getBoundingClientRect()
  // There and back, in steps of two cells of the grid.
  const offset = (frame) => 16 * Math.abs(((frame + 10) % 20) - 10)
  const mouse = (target, type, dx) =>
    target.dispatchEvent(
      new MouseEvent(type, { bubbles: true, view: window, buttons: 1, clientX: x + 30 + dx, clientY: y + 15 }),
    )
  const inputs = {
    pan: (frame) =>
      document
        .querySelector('.react-flow__pane')
        .dispatchEvent(
          new WheelEvent('wheel', { bubbles: true, cancelable: true, deltaY: frame % 30 < 15 ? 40 : -40 }),
        ),
    drag: (frame) => mouse(window, 'mousemove', 24 + offset(frame + 1)),
    type: (frame) =>
      frame % 20 < 10 ? document.execCommand('insertText', false, '1') : document.execCommand('delete'),
  }
  const shown = () => (gesture === 'type' ? element.textContent : element.style.transform)

  if (gesture === 'drag')
    for (const [target, type, dx] of [
      [element, 'mousedown', 0],
      [window, 'mousemove', 4],
    ])
      mouse(target, type, dx)
  const times = []
  let changes = 0
  for (let frame = 0; frame < frames; frame++) {
    const [before, startedAt] = [shown(), performance.now()]
    inputs[gesture](frame)
    // React renders in a task of its own, and the frame is painted after its animation callbacks.
    await nextTask()
    await new Promise(requestAnimationFrame)
    await nextTask()
    times.push(performance.now() - startedAt)
    if (shown() !== before) changes++
  }
  if (gesture === 'drag') for (const type of ['mousemove', 'mouseup']) mouse(window, type, 4)
  if (changes < frames * 0.8) throw new Error(`Only ${changes} of ${frames} inputs of "${gesture}" showed`)
  return times
}

/** Puts the Trigger at the top of the view at 100%, so that both sizes show the same nodes at the same zoom. */
async function showStart(page) {
  await page.getByRole('region', { name: 'Canvas' }).press('0')
  await page.evaluate(async () => {
    const pane = document.querySelector('.react-flow__pane')
    const view = document.querySelector('.react-flow__renderer')
    const { x, y } = view.__zoom
    const left = view.clientWidth / 2 - 120 - window.start.x
    pane.dispatchEvent(
      new WheelEvent('wheel', {
        bubbles: true,
        cancelable: true,
        deltaX: 2 * (x - left),
        deltaY: 2 * (y - 32 + window.start.y),
      }),
    )
  })
  await card(page, 'start').waitFor()
}

async function open(context, file) {
  const page = await context.newPage()
  // The bundler of this script wraps functions in a helper, which the page lacks.
  await page.addInitScript(`window.__name = (value) => value; window.start = ${JSON.stringify(file.nodes[0].position)}`)
  await page.addInitScript(watchOpening)
  await page.goto(`${studio.url}/workflows/${file.key}`)
  return { page, time: await page.evaluate(() => window.opened) }
}

async function timeOpening(context, file) {
  const { page, time } = await open(context, file)
  await page.close()
  return { open: [time] }
}

async function timeGestures(context, file) {
  await studio.admin.save(file)
  const { page } = await open(context, file)
  const frames = (gesture, watched) => page.evaluate(timeFrames, { gesture, watched, frames: FRAMES })
  const saved = () => page.getByRole('status', { name: 'Draft' }).getByText('Saved', { exact: true }).waitFor()

  await showStart(page)
  const pan = await frames('pan', '.react-flow__viewport')
  await card(page, 'note_0').click()
  const drag = await frames('drag', '[data-id="note_0"]')
  await saved()
  await page
    .locator('[data-setting="value"]')
    .getByRole('textbox')
    .or(page.locator('[data-setting="value"]').getByRole('combobox'))
    .first()
    .press('End')
  const type = await frames('type', '[data-id="note_0"]')
  await saved()

  await page.getByRole('button', { name: 'Fit to view' }).click()
  await card(page, file.nodes.at(-1).id).waitFor({ state: 'attached' })
  const far = await frames('pan', '.react-flow__viewport')
  await page.close()
  return { pan, drag, type, far }
}

const rows = {
  open: { label: 'Opening', most: MOST_RATIO.open },
  pan: { label: 'A frame of panning', most: MOST_RATIO.frame },
  drag: { label: 'A frame of dragging a node', most: MOST_RATIO.frame },
  type: { label: 'A frame of typing in a setting', most: MOST_RATIO.frame },
  far: { label: 'A frame of panning, with all nodes in view', most: Infinity },
}

/** Gives the results of each size, from a browser of their own. */
async function inOwnBrowser(measure, args) {
  const browser = await chromium.launch({ executablePath: await findChromium(), args })
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } })
    const page = await context.newPage()
    await signIn(page, studio, author)
    await page.close()

    for (const file of files) await measure(context, file)
    const results = await inRounds(ROUNDS, files, (file) => measure(context, file))
    return { results: [...results.values()], version: browser.version() }
  } finally {
    await browser.close()
  }
}

const files = SIZES.map(workflowOf)
const studio = await Installation.launch()
const author = await studio.addUser('author', { password: PASSWORD })
try {
  for (const file of files) await studio.admin.save(file)
  const { results: openings, version } = await inOwnBrowser(timeOpening, [])
  // With the limit, every frame under 16.7 ms would count as 16.7 ms. Without it, a loading page's animation slows the opening.
  const { results: gestures } = await inOwnBrowser(timeGestures, ['--disable-frame-rate-limit', '--disable-gpu-vsync'])

  console.log(`${machine}, Chromium ${version}, ${ROUNDS} rounds\n`)
  console.log('| Median (95th percentile) | 10 nodes | 500 nodes | Ratio of the medians |\n|---|---|---|---|')
  for (const [name, { label, most }] of Object.entries(rows)) {
    const times = (name === 'open' ? openings : gestures).map((rounds) => rounds.flatMap((round) => round[name]))
    const cells = times.map((all) => `${percentile(all, 0.5).toFixed(1)} ms (${percentile(all, 0.95).toFixed(1)})`)
    const ratio = percentile(times[1], 0.5) / percentile(times[0], 0.5)
    console.log(`| ${label} | ${cells.join(' | ')} | ${ratio.toFixed(2)} |`)
    if (ratio > most) process.exitCode = 1
  }
} finally {
  await studio.remove()
}
