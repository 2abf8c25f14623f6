export { isEqual, isNumeric, isObject, type Json, type JsonObject, own, typeOf } from './json'
export { JsonError, parseJson, parseNumber } from './parse'
export { appended, formatBytes, measure } from './size'
export { writeJson } from './write'
