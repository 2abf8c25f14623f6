// When a schedule runs, written in words or as cron. Both come to a cron pattern.
import { Cron } from 'croner'

/** Its message continues the setting's name. */
export class WhenError extends Error {}

const DAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday']
const ORDINALS = ['first', 'second', 'third', 'fourth']
const NICKNAME = /^@(hourly|daily|weekly|monthly|yearly|annually)$/
const EXAMPLES =
  '"every 15 minutes", "every weekday at 9:00" or "on the last day of every month at 18:00", or cron such as "0 9 * * 1-5"'

/** Gives a pattern of five fields that has a next run, or throws a `WhenError`. */
export function toCron(when: string): string {
  const text = when.trim().toLowerCase().replace(/\s+/g, ' ')
  const cron = /^[\d*@]/.test(text) && !text.includes(':') ? readCron(text) : readWords(text.replace(/\.$/, ''))
  let next: Date | null
  try {
    next = new Cron(cron, { utcOffset: 0, sloppyRanges: true }).nextRun()
  } catch (error) {
    throw new WhenError(`is not valid cron: ${(error as Error).message.replace(/^\w+: |\.$/g, '')}`)
  }
  if (!next) throw new WhenError('names a day that never comes')
  return cron
}

function readCron(text: string): string {
  if (NICKNAME.test(text)) return text
  if (/^[\w*,/#? -]+$/.test(text) && text.split(' ').length === 5) return text.toUpperCase()
  throw new WhenError('must have five fields as cron: minute, hour, day of the month, month and day of the week')
}

function readWords(text: string): string {
  const [, count = '1', unit, days] =
    /^every (?:(\d+) )?(minute|hour)s?(?: on (.+))?$/.exec(text.replace(/^hourly/, 'every hour')) ?? []
  if (unit) return `${readInterval(Number(count), unit)} * * ${days ? readWeekdays(days) : '*'}`

  const timeFirst = /^at (.+?),? ((?:every|each|on|daily)\b.*)$/.exec(text)
  const [dates = '', times, ...more] = timeFirst ? [timeFirst[2], timeFirst[1]] : text.split(/,? at /)
  const dateFields = readDates(dates.replace(/\beach\b/, 'every'))
  if (more.length > 0) throw notUnderstood()
  if (times === undefined) throw new WhenError(`needs a time of day, as in "${dates} at 9:00"`)
  return `${readTimes(times)} ${dateFields}`
}

/** Cron counts from the full hour or from midnight, so any other step would be uneven there. */
function readInterval(count: number, unit: string): string {
  const whole = unit === 'minute' ? 60 : 24
  if (unit === 'minute' && count > 0 && count % 60 === 0) return readInterval(count / 60, 'hour')
  if (whole % count !== 0) {
    const steps = Array.from({ length: whole - 1 }, (_, index) => index + 1).filter((step) => whole % step === 0)
    throw new WhenError(
      `must divide ${unit === 'minute' ? 'an hour' : 'a day'} evenly: use ${steps.join(', ')} or ${whole} ${unit}s`,
    )
  }
  if (count === whole) return '0 0'
  const step = count === 1 ? '*' : `*/${count}`
  return unit === 'minute' ? `${step} *` : `0 ${step}`
}

/** Gives the fields for the day of the month, the month and the day of the week. */
function readDates(text: string): string {
  if (text === 'every day' || text === 'daily') return '* * *'
  const inMonth =
    /^(?:on )?(?:the )?(.+) of (?:every|the) month$/.exec(text) ??
    /^(?:every month|monthly) on (?:the )?(.+)$/.exec(text)
  if (inMonth) return readDayOfMonth(inMonth[1] ?? '')
  return `* * ${readWeekdays(text.replace(/^((every week|weekly) on|every|on) /, ''))}`
}

function readDayOfMonth(text: string): string {
  const [, which = '', what = 'day'] = /^(\S+)(?: (\S+))?$/.exec(text) ?? []
  const place = ORDINALS.indexOf(which) + 1 || Number(/^(\d\d?)(st|nd|rd|th)?$/.exec(which)?.[1] ?? 0)
  if (which === 'last' && what === 'day') return 'L * *'
  if (which === 'last') return what === 'weekday' ? 'LW * *' : `* * ${readDay(what)}L`
  if (place === 0 || place > (what === 'day' ? 31 : ORDINALS.length)) throw notUnderstood()
  if (what !== 'day') return `* * ${readDay(what)}#${place}`
  if (place > 28)
    throw new WhenError(`would leave out months that have no day ${place}. Write "the last day", or use cron`)
  return `${place} * *`
}

function readWeekdays(text: string): string {
  if (/^weekdays?$/.test(text)) return '1-5'
  if (/^weekends?$/.test(text)) return '6,0'
  return [...new Set(listIn(text).map(readDay))].join(',')
}

function readDay(word: string): number {
  const day = DAYS.findIndex((name) => word === `${name}s` || (word.length >= 3 && name.startsWith(word)))
  if (day < 0) throw notUnderstood()
  return day
}

/** Gives the fields for the minute and the hour. */
function readTimes(text: string): string {
  const times = listIn(text).map(readTime)
  const sorted = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b)
  const [minutes, hours] = [sorted(times.map(({ minute }) => minute)), sorted(times.map(({ hour }) => hour))]
  if (minutes.length > 1)
    throw new WhenError('has times at different minutes past the hour. Give each a schedule of its own')
  return `${minutes} ${hours}`
}

function readTime(written: string): { hour: number; minute: number } {
  const text = written.replace('noon', '12:00').replace('midnight', '0:00')
  const [, hours, minutes = '0', half] = /^(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.?m\.?)?$/.exec(text) ?? []
  const [hour, minute] = [Number(hours), Number(minutes)]
  if (!(half ? hour >= 1 && hour <= 12 : hour <= 23) || minute > 59) {
    throw new WhenError(`has "${written}" where a time of day belongs, such as 9:00, 17:30 or 5pm`)
  }
  return { hour: half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour, minute }
}

function listIn(text: string): string[] {
  return text.split(/,? and |, ?/)
}

function notUnderstood(): WhenError {
  return new WhenError(`is not understood. Write words such as ${EXAMPLES}`)
}
