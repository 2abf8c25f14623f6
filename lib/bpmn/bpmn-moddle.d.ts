// The package has types for its model, but none for its reader.
declare module 'bpmn-moddle' {
  export interface ParseWarning<Element> {
    message: string
    error?: Error
    element?: Element
    property?: string
    value?: string
  }

  export class BpmnModdle {
    fromXML<Element>(xml: string): Promise<{
      rootElement: Element
      elementsById: Record<string, Element>
      warnings: ParseWarning<Element>[]
    }>
  }
}
