// Makes a build work away from the checkout, as `npm pack` ships it.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fail, root } from './shell.mjs'
import { filesUnder } from './stamp.mjs'

const LINKS = '.next/node_modules'
const HASH = /-[0-9a-f]{16}$/
const LICENCE_FILE = /^(licen[cs]e|copying|notice|thirdpartynotices)/i

const read = (path) => readFileSync(join(root, path), 'utf8')
const namesIn = (folder) => (existsSync(join(root, folder)) ? readdirSync(join(root, folder)) : [])

/**
 * All that an installation gets beside the build: packages that find native code, workers or other files in their own
 * folders. The rest is bundled, which saves much of a start and most of the download, and so is a devDependency.
 */
export const installedPackages = Object.keys(JSON.parse(read('package.json')).dependencies)

/** Turbopack asks for an unbundled package by a hashed name, through a link. npm packs no links. */
export function useRealPackageNames() {
  const hashedNames = namesIn(LINKS).flatMap((name) =>
    name.startsWith('@') ? namesIn(`${LINKS}/${name}`).map((inScope) => `${name}/${inScope}`) : [name],
  )
  const realNameOf = (hashed) => hashed.replace(HASH, '')
  const missing = hashedNames.map(realNameOf).filter((name) => !installedPackages.includes(name))
  if (missing.length > 0) fail(`The pages load ${missing.join(', ')} at run time, so it has to be in "dependencies".`)

  for (const file of filesUnder('.next/server').filter((name) => name.endsWith('.js'))) {
    const code = read(file)
    const renamed = hashedNames.reduce((text, hashed) => text.replaceAll(hashed, realNameOf(hashed)), code)
    if (renamed !== code) writeFileSync(join(root, file), renamed)
  }
  rmSync(join(root, LINKS), { recursive: true, force: true })
}

/** Bundling drops the packages' licence files, which most of them require to go with their code. */
export function writeNotices() {
  const foldersByText = new Map()
  for (const folder of Object.keys(JSON.parse(read('package-lock.json')).packages).filter(Boolean)) {
    for (const file of namesIn(folder).filter((name) => LICENCE_FILE.test(name))) {
      const text = filesUnder(`${folder}/${file}`).map(read).join('\n').trim()
      foldersByText.set(text, [...(foldersByText.get(text) ?? []), folder.split('node_modules/').at(-1)])
    }
  }
  const notices = [...foldersByText].map(([text, names]) => `=== ${[...new Set(names)].join(', ')} ===\n\n${text}\n`)
  const preface = 'Throughline was built with these packages, and holds code of many of them.\n'
  writeFileSync(join(root, 'dist/THIRD-PARTY-NOTICES.txt'), [preface, ...notices].join('\n'))
}
