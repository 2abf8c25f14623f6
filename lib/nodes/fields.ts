// Forms. One definition validates in the browser, on the server and for the API.
export { describeValue } from './form/describe'
export type { FormContext } from './form/rule-runner'
export {
  type Field,
  type FieldProblem,
  type FileValue,
  fieldsSchema,
  holdsValue,
  isAlwaysGiven,
  keepDeclared,
  labelOf,
  namesOf,
} from './form/schema'
export { settleForm } from './form/settle'
