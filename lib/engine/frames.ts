// The way up from a scope, which the stored tree leaves out.
import type { JsonObject } from '../value'
import type { Plan } from '../workflow/plan'
import type { OpenStep, Scope } from './state'

export interface Frame {
  scope: Scope
  plan: Plan
  parent: Place | null
}

/** An open step and where it stands. */
export interface Place {
  frame: Frame
  step: OpenStep
}

/** The frame and those around it, innermost first, up to that of its workflow. */
export function framesInWorkflow(frame: Frame): Frame[] {
  return frame.scope.input || !frame.parent ? [frame] : [frame, ...framesInWorkflow(frame.parent.frame)]
}

export function workflowFrame(frame: Frame): Frame {
  return framesInWorkflow(frame).at(-1) as Frame
}

/** The loops, sync blocks and sub-workflow steps that a frame runs under, innermost first. */
export function enclosingSteps({ parent }: Frame): Place[] {
  return parent ? [parent, ...enclosingSteps(parent.frame)] : []
}

/** The scope whose variables a step reads and changes. */
export function variableScope(frame: Frame): Scope & { vars: JsonObject } {
  return framesInWorkflow(frame).find(({ scope }) => scope.vars)?.scope as Scope & { vars: JsonObject }
}

/** False once its scope has ended or been cancelled. */
export function isLive({ scope, parent }: Frame): boolean {
  return !parent || (parent.step.children?.includes(scope) ?? false)
}

/** The label of the sub-workflow that a frame belongs to, if it belongs to one. */
export function withinOf(frame: Frame): string | undefined {
  return workflowFrame(frame).parent ? frame.plan.label : undefined
}

export function nameAt({ frame, step }: Place): string {
  return frame.plan.node(step.node).name
}
