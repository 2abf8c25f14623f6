// What holds under load, on both databases. An argument picks the parts whose names it matches.
import { startCluster } from '../scripts/steps/postgres.mjs'
import { overload } from './load/overload'
import { soak } from './load/soak'
import { timers } from './load/timers'
import { waiting } from './load/waiting'
import { workers } from './load/workers'
import { startAdder, withStarted } from './support/servers'
import { machine } from './support/statistics'

console.log(machine)
for (const [name, part] of Object.entries({ timers, workers, overload, waiting, soak })) {
  if (!new RegExp(process.argv[2] ?? '').test(name)) continue
  await withStarted(async (start) =>
    part({ start, cluster: await start(startCluster()), adder: await start(startAdder()) }),
  )
}
