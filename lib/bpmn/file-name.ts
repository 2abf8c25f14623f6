export const BPMN_ENDINGS = ['.bpmn', '.bpmn2', '.xml']

export function isBpmnName(name: string): boolean {
  return BPMN_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending))
}
