'use server'

import { action } from '@/app/doors/action'
import { CreateDemoProject, createDemoProject } from '@/lib/demo/create-demo-project'

export const createDemoProjectAction = action(CreateDemoProject, createDemoProject)
