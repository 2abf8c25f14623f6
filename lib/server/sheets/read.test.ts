import ExcelJS from 'exceljs'
import JSZip from 'jszip'
import { expect, test } from 'vitest'
import { readSheets } from './read'

async function saved(fill) {
  const workbook = new ExcelJS.Workbook()
  fill(workbook)
  return new Uint8Array(await workbook.xlsx.writeBuffer())
}

test('a workbook gives what its cells show, and says where that is lost', async () => {
  const bytes = await saved((workbook) => {
    workbook.addWorksheet('Empty')
    workbook.addWorksheet('Hidden', { state: 'hidden' }).addRow(['secret'])
    const sheet = workbook.addWorksheet('Rules')
    sheet.addRow(['Sales', { formula: '1-1', result: 0 }, { formula: 'A1', result: 'Sales' }, 0.1 + 0.2, 42])
    sheet.addRow([
      null,
      { richText: [{ text: 'Ada ' }, { text: 'L', font: { bold: true } }] },
      { text: 'ada@example.test', hyperlink: 'mailto:ada@example.test' },
      new Date('2026-03-14T00:00:00Z'),
      false,
    ])
    sheet.mergeCells('A1:A2')
    sheet.getCell('E1').numFmt = '00000'
    sheet.getRow(5).values = [{ formula: 'B1+1' }, { error: '#N/A' }, 1234567890123450000]
  })
  const [sheet, ...others] = await readSheets(bytes)
  expect([sheet.name, others]).toEqual(['Rules', []])
  expect(sheet.rows.slice(0, 2).map(({ cells }) => cells.map(({ text }) => text))).toEqual([
    ['Sales', '0', 'Sales', '0.3', '00042'],
    ['Sales', 'Ada L', 'ada@example.test', '2026-03-14', 'no'],
  ])
  expect(sheet.rows[2].number).toBe(5)
  expect(sheet.rows[2].cells.map(({ flaw }) => flaw)).toEqual(
    ['no saved result', '#N/A', 'lost digits'].map((words) => expect.stringContaining(words)),
  )
})

test('what is no workbook, or unpacks to too much, is refused with the cause', async () => {
  const zipped = (name, content) =>
    new JSZip().file(name, content).generateAsync({ type: 'uint8array', compression: 'DEFLATE' })
  await expect(readSheets(await zipped('xl/workbook.xml', Buffer.alloc(31 * 2 ** 20)))).rejects.toThrow('Unpacked')
  await expect(readSheets(await zipped('content.xml', ''))).rejects.toThrow('not an Excel workbook')
  await expect(readSheets(Uint8Array.of(0x50, 0x4b, 3, 4, 0))).rejects.toThrow('cannot be read')
  await expect(readSheets(Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0))).rejects.toThrow('.xls')
  await expect(readSheets(Buffer.from('\n,,\n'))).rejects.toThrow('empty')
})
