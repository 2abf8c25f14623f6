// What a process and its children wrote to and connected to, as strace saw it. A call that failed counts too.
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'

const CHANGES_A_FILE = /^(creat|mkdir|mknod|rename|unlink|rmdir|link|symlink|truncate|chmod|fchmodat)/
const OPENS_TO_WRITE = /^open.*O_(WRONLY|RDWR|CREAT)/
const SENDS = /^(connect|sendto|sendmsg|sendmmsg)\(/
/** A name, with the folder that it counts from if the call gives one. */
const PATH = /(?:<([^>]*)>, )?"([^"]*)"/g
const ADDRESS = /sin6?_port=htons\((\d+)\).*?"([^"]+)"/

/** The arguments of strace, ahead of those of the command. */
export function tracingInto(file) {
  return ['--follow-forks', '--seccomp-bpf', '--decode-fds=path', '--trace=%file,%network', `--output=${file}`]
}

export function readTrace(file, workingFolder) {
  const calls = readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.replace(/^\d+ +/, ''))

  const written = calls
    .filter((call) => CHANGES_A_FILE.test(call) || OPENS_TO_WRITE.test(call))
    .flatMap((call) => [...call.matchAll(PATH)].map(([, from = workingFolder, name]) => resolve(from, name)))
  const contacted = calls
    .filter((call) => SENDS.test(call) && ADDRESS.test(call))
    .map((call) => ADDRESS.exec(call))
    .map(([, port, host]) => `${host}:${port}`)
  return { written: [...new Set(written)], contacted: [...new Set(contacted)] }
}
