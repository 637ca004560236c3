'use server'

import { action } from '@/app/doors/action'
import { NoInput } from '@/app/doors/endpoint'
import { createDemoProject } from '@/lib/demo/create-demo-project'

export const createDemoProjectAction = action(NoInput, createDemoProject)
