import { z } from 'zod'
import { deciding, submitting } from '../../services/tasks/answer'
import { approving } from '../../services/tasks/approve-many'
import { taskFilters } from '../../services/tasks/list'
import { reassigning } from '../../services/tasks/reassign'
import type { Area } from './call'
import { pageOf } from './replies/common'
import { approvals, counts, listedTask, task, taskDetail } from './replies/tasks'

export const tasks: Area = {
  name: 'Tasks',
  description: 'What people are asked: approvals and forms.',
  calls: {
    'GET /tasks': {
      id: 'listTasks',
      summary: 'List the caller’s tasks',
      description: 'Those of sub-workflows too.',
      access: 'tasks:read',
      query: taskFilters,
      notes: {
        due: '`soon` is within 48 hours, or overdue.',
        status: '`done` lists the closed ones, the latest first.',
        q: 'Searches the request’s number and the names of the workflow, step and requester.',
      },
      reply: pageOf(listedTask),
    },
    'GET /tasks/{id}': {
      id: 'getTask',
      summary: 'Read a task with what it shows',
      access: 'tasks:read',
      reply: taskDetail,
    },
    'POST /tasks/{id}/answer': {
      id: 'answerTask',
      summary: 'Answer a task',
      description: 'An Approval takes a `decision`, and an Input `values`.',
      access: 'tasks:answer',
      headers: { 'Idempotency-Key': 'An answer that is repeated under its key succeeds again, and changes nothing.' },
      body: z.union([deciding, submitting]),
      example: { decision: 'approve', comment: 'Within budget.' },
      notes: {
        edits: 'Changes to the earlier values that the step lets its assignee edit.',
        revision: 'The one that was seen. The answer is refused if the values have changed since.',
      },
      reply: task,
      errors: { 409: 'The task is closed, or its values have changed.' },
    },
    'POST /tasks/approve': {
      id: 'approveTasks',
      summary: 'Approve many tasks',
      description: 'Each succeeds or fails by itself.',
      access: 'tasks:answer',
      body: approving,
      example: { tasks: [{ id: 'ID', revision: 0 }] },
      reply: approvals,
    },
    'POST /tasks/{id}/reassign': {
      id: 'reassignTask',
      summary: 'Pass a task on',
      description: 'For its assignee, or an operator.',
      access: 'tasks:answer',
      body: reassigning,
      example: { to: 'grace@example.com' },
      reply: task,
      errors: { 409: 'The task is closed, or that person cannot take it.' },
    },
    'GET /counts': {
      id: 'getCounts',
      summary: 'Count what waits for the caller',
      description: 'Tasks and, for an operator, blocked steps and alerts.',
      access: 'tasks:read',
      reply: counts,
    },
  },
}
