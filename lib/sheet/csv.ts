import { CsvError, type Options, parse } from 'csv-parse/browser/esm/sync'
import { addRow, type Cell, type Row, type Sheet, SheetError, toCell } from './sheet'
import { withoutGuard } from './write-csv'

/** Where they fit equally well, the one that is rarer inside values wins. */
const DELIMITERS = ['\t', ';', ',', '|']
const PROBED = { records: 50, characters: 64 * 1024 }
const OPTIONS: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] }

export function readCsv(bytes: Uint8Array): Sheet {
  const whole = decode(bytes)
  const [sepLine = '', declared] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(whole) ?? []
  const text = whole.slice(sepLine.length)
  const delimiter = declared ?? delimiterOf(text)
  const rows: Row[] = []
  let number = 0
  const take = (record: string[]): null => {
    addRow(rows, ++number, record.map(cellOf))
    return null
  }
  try {
    parse(text, { ...OPTIONS, delimiter, ltrim: delimiter !== '\t', on_record: take })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new SheetError(`Row ${number + 1} has a quotation mark that is never closed.`)
  }
  return { name: '', rows }
}

/** Cells copied from a spreadsheet program. Empty ones keep their place. */
export function readCopiedBlock(text: string): string[][] {
  // Programs quote a copied cell only if it holds a line break or a tab. Other quotes belong to the cell.
  const hasQuotedCell = /(?:^|\t)"(?:[^"\t\n]|"")*[\t\n](?:[^"]|"")*"(?:\t|$)/m.test(text)
  try {
    const block = parse(text, { ...OPTIONS, delimiter: '\t', quote: hasQuotedCell ? '"' : false })
    return block.map((record) => record.map((cell) => cellOf(cell).text))
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new SheetError('The copied cells have a quotation mark that is never closed.')
  }
}

function decode(bytes: Uint8Array): string {
  const refusal = new SheetError('This file is not UTF-8 text. Save it as "CSV UTF-8" or as an Excel workbook (.xlsx).')
  if (bytes.includes(0)) throw refusal
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw refusal
  }
}

function cellOf(text: string): Cell {
  // `="007"` is how programs keep a spreadsheet from dropping zeros.
  return toCell(/^="([^"]*)"$/.exec(text)?.[1] ?? withoutGuard(text))
}

/** The one that splits the most rows, and then the most of them alike. */
function delimiterOf(text: string): string {
  const start = text.slice(0, PROBED.characters)
  const fits = DELIMITERS.map((delimiter) => {
    const probe = { ...OPTIONS, delimiter, to: PROBED.records, skip_empty_lines: true, skip_records_with_error: true }
    const widths = parse(start, probe).flatMap(({ length }) => (length > 1 ? length : []))
    const alike = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length))
    return { delimiter, score: widths.length + alike }
  })
  return fits.reduce((best, fit) => (fit.score > best.score ? fit : best)).delimiter
}
