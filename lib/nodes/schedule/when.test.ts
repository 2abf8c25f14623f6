import { expect, test } from 'vitest'
import { toCron } from './when'

test.each([
  ['every minute', '* * * * *'],
  ['Every 15  minutes.', '*/15 * * * *'],
  ['every 30 minutes on weekdays', '*/30 * * * 1-5'],
  ['every 120 minutes', '0 */2 * * *'],
  ['hourly', '0 * * * *'],
  ['every 24 hours', '0 0 * * *'],
  ['every day at 2:30', '30 2 * * *'],
  ['daily at midnight and noon', '0 0,12 * * *'],
  ['each day at 12am, 12 p.m. and 5pm', '0 0,12,17 * * *'],
  ['every weekday at 9:00', '0 9 * * 1-5'],
  ['at 9.15 on weekends', '15 9 * * 6,0'],
  ['every Monday, Wed and Fridays at 5:45 PM', '45 17 * * 1,3,5'],
  ['weekly on tues at 8', '0 8 * * 2'],
  ['on the last day of every month at 18:00', '0 18 L * *'],
  ['on the last weekday of the month at 18:00', '0 18 LW * *'],
  ['on the last Friday of each month at 16:00', '0 16 * * 5L'],
  ['the second Tuesday of every month at 10:00', '0 10 * * 2#2'],
  ['on the first day of every month at 6:00', '0 6 1 * *'],
  ['every month on the 15th at 6:00', '0 6 15 * *'],
  [' 0 9 * * mon-fri ', '0 9 * * MON-FRI'],
  ['0 0 29 2 *', '0 0 29 2 *'],
  ['@daily', '@daily'],
])('"%s" is %s', (when, cron) => {
  expect(toCron(when)).toBe(cron)
})

test.each([
  ['', 'is not understood'],
  ['every other day at 9:00', 'is not understood'],
  ['every 2 weeks', 'is not understood'],
  ['every 10 seconds', 'is not understood'],
  ['every weekday except Friday at 9:00', 'is not understood'],
  ['on the fifth Monday of every month at 9:00', 'is not understood'],
  ['2030-01-01T09:00:00', 'is not understood'],
  ['every Monday', 'needs a time of day'],
  ['every 7 minutes', 'must divide an hour evenly'],
  ['every 0 minutes', 'must divide an hour evenly'],
  ['every 5 hours', 'must divide a day evenly'],
  ['every day at 24:00', 'where a time of day belongs'],
  ['every day at 13pm', 'where a time of day belongs'],
  ['every day at 9:00 UTC', 'where a time of day belongs'],
  ['every day at 9:00 and 17:30', 'a schedule of its own'],
  ['on the 31st of every month at 9:00', 'months that have no day 31'],
  ['* * * * * *', 'must have five fields'],
  ['@reboot', 'must have five fields'],
  ['61 * * * *', 'is not valid cron'],
  ['0 0 30 2 *', 'never comes'],
])('"%s" is refused: %s', (when, complaint) => {
  expect(() => toCron(when)).toThrow(complaint)
})
