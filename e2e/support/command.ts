import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { text } from 'node:stream/consumers'

const PROGRAM = resolve(import.meta.dirname, '../../bin/launch.cjs')

/** Runs the built command in a folder. `json` is what it printed under `--json`. */
export async function throughline(args, { cwd, env = {}, stdin = '', program = PROGRAM, wrapper = [] }) {
  const [first, ...rest] = [...wrapper, process.execPath, program, ...args]
  const child = spawn(first, rest, { cwd, env })
  child.stdin.on('error', () => undefined).end(stdin)
  const [out, err, [exit]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { exit, out, err, json: args.includes('--json') ? JSON.parse(out) : undefined }
}

export const envFor = ({ url, key }) => ({ THROUGHLINE_URL: url, THROUGHLINE_API_KEY: key })
