// Makes sure that a file is well-formed BPMN XML of a bearable size. bpmn-moddle is lenient, and keeps no lines.
import { SaxesParser, type SaxesTagNS } from 'saxes'
import { limits } from '../limits'
import { formatBytes } from '../value'
import { BpmnError } from './report'

const BPMN_NAMESPACE = 'http://www.omg.org/spec/BPMN/20100524/MODEL'
const DECLARED_ENCODING = /^\s*<\?xml[^>]*?\sencoding\s*=\s*["']([^"']+)["']/

export interface Xml {
  text: string
  /** By the id of each element. */
  lines: Map<string, number>
  /** By prefix. */
  namespaces: Map<string, string>
}

export function readXml(bytes: Uint8Array): Xml {
  if (bytes.length > limits.bpmn.bytes) {
    throw new BpmnError(`The file is larger than ${formatBytes(limits.bpmn.bytes)}.`)
  }
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) {
    throw new BpmnError('This is a zip archive. Unpack it, or export the diagram as BPMN 2.0 XML.')
  }
  // XML reads every line end as a line feed, which bpmn-moddle leaves to its caller.
  const text = decode(bytes).replace(/\r\n?/g, '\n')
  if (text.trim() === '') throw new BpmnError('The file is empty.')
  if (!text.trimStart().startsWith('<')) {
    throw new BpmnError('This is not XML. Export the diagram as BPMN 2.0 XML.', lineAt(text, text.search(/\S/)))
  }
  // A declaration that has slipped from the start has done its work. Its lines stay, so that the others keep theirs.
  return scan(text.replace(/^\s*<\?xml\s[^>]*\?>/, (declaration) => declaration.replace(/[^\n]/g, '')))
}

/** As XML has it: the byte order mark, or else the declaration, or else UTF-8. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'UTF-16LE'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'UTF-16BE'
  const declared = DECLARED_ENCODING.exec(String.fromCharCode(...bytes.subarray(0, 200)))?.[1]
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  return declared === undefined || /^utf-16/i.test(declared) ? 'UTF-8' : declared
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes)
  try {
    // Unless it streams, Node reads Windows-1252 as Latin-1, and so loses the euro sign and curly quotes.
    const decoder = new TextDecoder(encoding, { fatal: true })
    return decoder.decode(bytes, { stream: true }) + decoder.decode()
  } catch (error) {
    if (error instanceof RangeError) throw new BpmnError(`The encoding "${encoding}" is not known.`, 1)
    const lossy = new TextDecoder(encoding).decode(bytes)
    const cause = `The text is not valid ${encoding}. Save the file as that, or name its encoding in the first line.`
    throw new BpmnError(cause, lineAt(lossy, lossy.indexOf('\uFFFD')))
  }
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length
}

function scan(text: string): Xml {
  const xml: Xml = { text, lines: new Map(), namespaces: new Map() }
  const parser = new SaxesParser({ xmlns: true })
  const { depth, elements } = limits.bpmn
  let [open, count, line] = [0, 0, 1]

  parser.on('error', ({ message }) => {
    throw new BpmnError(`The XML is broken: ${message.replace(/^\d+:\d+: |\.$/g, '')}.`, parser.line)
  })
  parser.on('doctype', (doctype) => {
    const cause = /^\s*html/i.test(doctype)
      ? 'This is a web page, not a BPMN file. Download the file itself.'
      : 'A BPMN file has no DOCTYPE, and entities are never expanded. Remove it.'
    throw new BpmnError(cause, lineAt(text, text.indexOf('<!DOCTYPE')))
  })
  parser.on('opentagstart', () => {
    // The parser has read one character past the name, which may be a line feed.
    line = parser.column === 0 ? parser.line - 1 : parser.line
    if (++open > depth) throw new BpmnError(`Elements are nested more than ${depth} deep.`, line)
    if (++count > elements) {
      throw new BpmnError(`The file has more than ${elements.toLocaleString('en')} XML elements.`, line)
    }
  })
  parser.on('opentag', (tag) => {
    if (count === 1) requireDefinitions(tag, line)
    const id = tag.attributes.id?.value
    if (id !== undefined && !xml.lines.has(id)) xml.lines.set(id, line)
    for (const [prefix, uri] of Object.entries(tag.ns)) xml.namespaces.set(prefix, uri)
  })
  parser.on('closetag', () => {
    open--
  })
  parser.write(text).close()
  return xml
}

function requireDefinitions({ local, uri }: SaxesTagNS, line: number): void {
  if (local === 'definitions' && uri === BPMN_NAMESPACE) return
  const found = `<${local}> ${uri ? `of ${uri}` : 'with no namespace'}`
  const cause = `This is XML, but not BPMN 2.0: it starts with ${found}, not <definitions> of ${BPMN_NAMESPACE}.`
  throw new BpmnError(cause, line)
}
