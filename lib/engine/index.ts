export { advance, initialState } from './advance'
export { unknownVariables } from './corrections'
export { type Cause, diagnose, type Wait } from './diagnosis'
export { enterAt } from './enter-at'
export { fork, type Inheritance, type Legacy, type PastResult } from './fork'
export {
  asWrites,
  changesToKeep,
  divideHistory,
  isInPlan,
  isVetoed,
  type PastChange,
  type PastStep,
  variablesAfter,
} from './fork-history'
export { inspectStep } from './inspect'
export { mapValues } from './map-values'
export type * from './messages'
export { type MovePreview, previewMove } from './move-preview'
export { type Standing, standingOf } from './standing'
export type { Closing, OpenStep, Override, RequestState, RequestStatus, StepError, StepStatus } from './state'
export { dueAtOf, isWorking, openSteps, stepId } from './state'
