import ExcelJS from 'exceljs'
import JSZip from 'jszip'
import { numberToText } from '../../expression/decimal'
import { limits } from '../../limits'
import { addRow, type Cell, EMPTY_CELL, type Row, type Sheet, SheetError, toCell } from '../../sheet/sheet'
import { formatBytes } from '../../value'

/** A spreadsheet keeps this many digits of a number. What follows them is noise or was lost. */
const DIGITS_KEPT = 15
/** These say nothing about values, and exceljs would spell out a rule over a whole column cell by cell. */
const SKIPPED = ['dataValidations', 'conditionalFormatting', 'drawing', 'picture', 'tableParts', 'extLst']

/** The sheets that are not hidden. */
export async function readXlsx(bytes: Uint8Array): Promise<Sheet[]> {
  const workbook = new ExcelJS.Workbook()
  try {
    await checkArchive(await JSZip.loadAsync(bytes))
    await workbook.xlsx.load(Buffer.from(bytes) as unknown as ExcelJS.Buffer, { ignoreNodes: SKIPPED })
  } catch (error) {
    if (error instanceof SheetError) throw error
    throw new SheetError('This workbook cannot be read. Open it, and save it again as .xlsx or as "CSV UTF-8".')
  }
  return workbook.worksheets.filter(({ state }) => state !== 'hidden' && state !== 'veryHidden').map(toSheet)
}

/** Counts what really comes out, since an archive can state any size. */
async function checkArchive(archive: JSZip): Promise<void> {
  if (!archive.file('xl/workbook.xml')) throw new SheetError('This is not an Excel workbook. Save it as .xlsx or CSV.')
  const { unpackedBytes } = limits.sheet
  let size = 0
  for (const entry of archive.filter((_, { dir }) => !dir)) {
    await new Promise((resolve, reject) => {
      const stream = entry.nodeStream().on('end', resolve).on('error', reject)
      stream.on('data', (chunk: Buffer) => {
        size += chunk.length
        if (size <= unpackedBytes) return
        stream.pause()
        reject(new SheetError(`Unpacked, this workbook is larger than ${formatBytes(unpackedBytes)}.`))
      })
    })
  }
}

function toSheet(worksheet: ExcelJS.Worksheet): Sheet {
  const rows: Row[] = []
  worksheet.eachRow((row, number) => {
    const cells: (Cell | undefined)[] = []
    // Every cell of a merged range has the value of its first.
    row.eachCell(({ master }, column) => {
      cells[column - 1] = master.type === ExcelJS.ValueType.Formula ? resultOf(master) : cellOf(master.value, master)
    })
    addRow(
      rows,
      number,
      Array.from(cells, (cell) => cell ?? EMPTY_CELL),
    )
  })
  return { name: worksheet.name, rows }
}

function resultOf(cell: ExcelJS.Cell): Cell {
  if (cell.result !== undefined) return cellOf(cell.result, cell)
  // exceljs gives no result for empty text either, which is what such a formula was written to give.
  if (cell.formula?.includes('""')) return EMPTY_CELL
  return { text: '', flaw: 'The formula has no saved result. Open the workbook, and save it again.' }
}

function cellOf(value: ExcelJS.CellValue, cell: ExcelJS.Cell): Cell {
  if (value === null || value === undefined) return EMPTY_CELL
  if (typeof value === 'string') return toCell(value)
  if (typeof value === 'boolean') return { text: value ? 'yes' : 'no' }
  if (typeof value === 'number') return numberCell(value, cell.numFmt ?? '')
  if (value instanceof Date) return dateCell(value)
  if ('richText' in value) return toCell(value.richText.map(({ text }) => text).join(''))
  if ('hyperlink' in value) return cellOf(value.text, cell)
  const text = 'error' in value ? value.error : ''
  return { text, flaw: `The cell holds the error ${text}.` }
}

function numberCell(value: number, format: string): Cell {
  if (!Number.isFinite(value)) return { text: '', flaw: 'The cell holds no readable value.' }
  const rounded = Number(value.toPrecision(DIGITS_KEPT))
  const text = numberToText(rounded)
  if (Math.abs(value) >= 10 ** DIGITS_KEPT) {
    return { text, flaw: `${text} has lost digits. Format the column as text, and enter it again.` }
  }
  // A format such as 00000 is how a code keeps its leading zeros.
  const isCode = /^0+$/.test(format) && /^\d+$/.test(text)
  return { text: isCode ? text.padStart(format.length, '0') : text, isExact: true }
}

function dateCell(date: Date): Cell {
  if (Number.isNaN(date.getTime())) return { text: '', flaw: 'The cell holds no readable date.' }
  return { text: date.toISOString().replace(/T00:00:00\.000Z$|\.\d+Z$/, ''), isExact: true }
}
