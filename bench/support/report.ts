// Results are printed as Markdown, to go into docs/performance.md as they are.

export function printTable(headings, rows) {
  const lines = [headings, ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n${lines.toSpliced(1, 0, `|${'---|'.repeat(headings.length)}`).join('\n')}`)
}

export function figure(value, digits = 0) {
  return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })
}

/** A target that is missed is marked, and fails the command. */
export function judged(text, isReached) {
  if (isReached) return text
  process.exitCode = 1
  return `**${text} (missed)**`
}

/** `columns` holds, by heading, the cells of a column by their labels. */
export function printColumns(corner, columns) {
  const cells = Object.values(columns)
  const rows = Object.keys(cells[0]).map((label) => [label, ...cells.map((column) => column[label])])
  printTable([corner, ...Object.keys(columns)], rows)
}
