// All that the commands print goes through here, so that no text from a file or a server can steer the terminal.
import { writeJson } from '../value'

/** Control characters, and the marks that turn the direction of text. */
const STEERING = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu

/** As JSON escapes them, so a line of JSON stays the same value. */
export function printable(line: string): string {
  return line.replace(STEERING, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

export function print(stream: NodeJS.WritableStream, lines: string[]): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(''))
}

export function jsonLines(value: unknown): string[] {
  return writeJson(value, { pretty: true }).split('\n')
}
