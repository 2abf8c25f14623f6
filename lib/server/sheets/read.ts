import { readCsv } from '../../sheet/csv'
import { type Sheet, SheetError } from '../../sheet/sheet'

const ZIP = [0x50, 0x4b, 0x03, 0x04]
const OLD_OFFICE = [0xd0, 0xcf, 0x11, 0xe0]

/** The sheets that hold anything. The file's first bytes tell its format, since names often lie. */
export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const startsWith = (signature: number[]): boolean => signature.every((byte, index) => bytes[index] === byte)
  if (startsWith(OLD_OFFICE)) {
    throw new SheetError('This is an old .xls workbook, or one with a password. Save it as .xlsx, without a password.')
  }
  const sheets = startsWith(ZIP) ? await (await import('./xlsx')).readXlsx(bytes) : [readCsv(bytes)]
  const filled = sheets.filter(({ rows }) => rows.length > 0)
  if (filled.length === 0) throw new SheetError('This file is empty.')
  return filled
}
