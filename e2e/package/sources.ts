// The two ways to get Throughline without a checkout, made from the working tree.
import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { root } from '../../scripts/steps/shell.mjs'

const call = promisify(execFile)

function folderIn(parent, name) {
  const folder = join(parent, name)
  mkdirSync(folder)
  return folder
}

export async function tarballIn(scratch) {
  const folder = folderIn(scratch, 'packed')
  await call('npm', ['pack', '--loglevel=error', '--pack-destination', folder], { cwd: root })
  return join(folder, readdirSync(folder)[0])
}

/** A repository of its own, so that changes that are not committed yet are in it too. */
export async function gitUrlIn(scratch) {
  const repository = folderIn(scratch, 'throughline.git')
  const git = (...args) => call('git', ['--git-dir', repository, '--work-tree', root, ...args], { cwd: root })
  await call('git', ['init', '--bare', repository])
  await git('add', '--all')
  await git('-c', 'user.name=Check', '-c', 'user.email=check@example.test', 'commit', '--no-gpg-sign', '-qm', 'Check')
  return `git+${pathToFileURL(repository)}`
}

/**
 * better-sqlite3 downloads its native code, or else takes minutes to compile it, three times over in this check.
 * The variable that this gives offers it the checkout's copy, in the place of that download.
 */
export async function sqliteDriverIn(scratch) {
  const folder = folderIn(scratch, 'prebuilds')
  const driver = join(root, 'node_modules/better-sqlite3')
  const { version } = JSON.parse(readFileSync(join(driver, 'package.json'), 'utf8'))
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`
  await call('tar', ['-czf', join(folder, name), 'build/Release/better_sqlite3.node'], { cwd: driver })
  return { npm_config_better_sqlite3_local_prebuilds: folder }
}
