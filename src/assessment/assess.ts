export { diagnose as assess, type Diagnosis as Assessment, holdsUp, type Verdict } from './diagnose';
