import { checkWorkflow } from '../../checks'
import { freeze } from '../freeze'
import { Plan } from '../plan'

/** Publishes workflows with no database, so that others can call them. */
export class Library {
  catalog = { workflows: {}, modules: {}, connections: {}, operations: {} }
  #plans = new Map()

  constructor(...files) {
    for (const file of files) this.publish(file)
  }

  planOf(key) {
    return this.#plans.get(key)
  }

  publish(file) {
    const { problems } = checkWorkflow(file, this.catalog)
    if (problems.length > 0) throw new Error(problems.map(({ message }) => message).join('\n'))

    const { frozen, hash, traits } = freeze(file, this.catalog)
    const version = (this.catalog.workflows[file.key]?.version ?? 0) + 1
    const plan = new Plan(frozen, version, new Map(Object.keys(frozen.calls).map((key) => [key, this.#plans.get(key)])))
    this.catalog.workflows[file.key] = { name: file.name, version, hash, ...traits }
    this.#plans.set(file.key, plan)
    return plan
  }
}
