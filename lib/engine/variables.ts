import { applyWrite, type VariableWrite } from '../nodes/reducers'
import type { Json } from '../value'
import { withinLimits } from './context'
import { type Frame, variableScope } from './frames'
import type { Turn } from './turn'

/** All or nothing: a write that fails leaves the variables as they were. */
export function writeVariables(turn: Turn, frame: Frame, writes: readonly VariableWrite[]): void {
  const scope = variableScope(frame)
  let { vars } = scope
  for (const write of writes) {
    vars = applyWrite(vars, write)
    withinLimits(turn, vars[write.name] as Json, `vars.${write.name}`)
  }
  scope.vars = vars
  scope.heldWrites &&= [...scope.heldWrites, ...writes]
}
