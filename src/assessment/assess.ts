export { diagnose as assess, type Diagnosis as Assessment, type Verdict } from './diagnose';
