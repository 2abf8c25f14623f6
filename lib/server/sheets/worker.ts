// The entry of a worker thread, which reads one file. The build bundles it to dist/sheet-worker.js.
import { parentPort, workerData } from 'node:worker_threads'
import { limits } from '../../limits'
import { SheetError } from '../../sheet/sheet'
import type { Reading } from './index'
import { readSheets } from './read'

async function read(): Promise<Reading> {
  try {
    const sheets = await readSheets(workerData)
    // A workbook stores a text once however often it is used, but the reply would hold every copy.
    const cells = sheets.flatMap(({ rows }) => rows.flatMap((row) => row.cells))
    const characters = cells.reduce((sum, { text }) => sum + text.length, 0)
    if (cells.length <= limits.sheet.cells && characters <= limits.sheet.unpackedBytes) return { sheets }
    return { refusal: `The file has more than ${limits.sheet.cells.toLocaleString('en')} cells, or too much text.` }
  } catch (error) {
    if (error instanceof SheetError) return { refusal: error.message }
    throw error
  }
}

parentPort?.postMessage(await read())
