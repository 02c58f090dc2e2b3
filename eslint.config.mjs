import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import i18next from 'eslint-plugin-i18next';
import { importX } from 'eslint-plugin-import-x';
import jsxA11y from 'eslint-plugin-jsx-a11y';
import reactHooks from 'eslint-plugin-react-hooks';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'integration-tests/**'];

// Data flows one way. Each folder may import only from those listed beside it.
const LAYERS = {
  shared: [],
  cluster: ['shared'],
  update: ['shared', 'cluster'],
  diagnosis: ['shared', 'cluster', 'update'],
  advice: ['shared', 'cluster', 'update', 'diagnosis'],
  assessment: ['shared', 'cluster', 'update', 'diagnosis', 'advice'],
  report: ['shared', 'cluster', 'assessment'],
  watch: ['shared', 'cluster', 'assessment/needed-queries.ts'],
  'console/common': ['shared', 'assessment'],
  'console/background': [
    'shared',
    'cluster',
    'update',
    'assessment',
    'watch',
    'console/common',
    'console/tabs.ts',
  ],
  'console/tab': ['shared', 'cluster', 'assessment', 'report', 'watch', 'console/common'],
  'console/details-tab': ['shared', 'cluster', 'assessment', 'watch', 'console/tab'],
  'console/overview': ['shared', 'cluster', 'update', 'assessment', 'console/background'],
  'console/alert-actions': ['shared', 'cluster'],
};

const zones = [
  ...Object.entries(LAYERS).map(([layer, allowed]) => ({
    target: `src/${layer}`,
    from: 'src',
    except: [layer, ...allowed].map((name) => `./${name}`),
  })),
  {
    target: 'src/diagnosis/detect',
    from: ['src/diagnosis/grade', 'src/diagnosis/link.ts', 'src/diagnosis/dependencies.ts'],
    message: 'A detector states facts. Severities and causes are decided after it.',
  },
  { target: 'src/diagnosis', from: 'src/shared/text.ts', message: 'The diagnosis has no prose.' },
  { target: 'src', from: ['standalone', 'scripts', 'bench'], message: 'The plugin bundle holds only src.' },
  {
    target: 'standalone/simulator',
    from: 'src',
    except: ['objects.ts', 'kinds', 'selectors.ts', 'snapshot.ts'].map((name) => `./cluster/${name}`),
    message: 'The simulator shares no judging code with the plugin.',
  },
];

const SDK = { group: ['@openshift-console/*'], message: 'Only src/watch uses the SDK.' };
const ROUTER = {
  regex: '^react-router(-dom)?$',
  message: 'Only react-router-dom-v5-compat works on every console.',
};
// Views take any type from these two folders, but code only from the files that judge nothing.
const JUDGING = [
  {
    regex: '/assessment/(?!(assess|baseline|comparison|finding-parts|gather|wording)$)',
    allowTypeImports: true,
  },
  { regex: '/assessment/diagnose$' },
  {
    regex: '/cluster/(?!(console-paths|kept-fields|kinds|resource|snapshot|versions)$)',
    allowTypeImports: true,
  },
].map((pattern) => ({ ...pattern, message: 'A view shows an assessment, and judges nothing itself.' }));
const PURE = 'This layer is pure: time and translation are arguments.';
const CLOCK = [
  { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: PURE },
  { selector: 'MemberExpression[object.name="Date"][property.name="now"]', message: PURE },
];
const GLUED_TEXT = {
  selector: ':matches(CallExpression[callee.name="t"], TemplateLiteral) CallExpression[callee.name="t"]',
  message: 'A translator cannot reorder fragments. Pass t a whole sentence, with placeholders.',
};

export default defineConfig(
  { ignores: ['dist', 'coverage'] },
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx,mts}'],
    extends: [tseslint.configs.strict],
    plugins: { 'import-x': importX, 'react-hooks': reactHooks },
    settings: {
      ...importX.flatConfigs.typescript.settings,
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      eqeqeq: 'error',
      'no-nested-ternary': 'error',
      'max-lines': ['error', { max: 250, skipBlankLines: true, skipComments: true }],
      'import-x/no-duplicates': 'error',
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/prefer-nullish-coalescing': [
        'error',
        { ignorePrimitives: { string: true, number: true } },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { files: ['src/**/*.{ts,tsx}'], ignores: TESTS, rules: { 'no-restricted-syntax': ['error', GLUED_TEXT] } },
  { files: ['**/*.tsx'], extends: [jsxA11y.flatConfigs.strict] },
  {
    files: ['src/{shared,cluster,update,diagnosis,advice,assessment,report}/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^(node:|react|@openshift-console|@patternfly)', message: PURE }] },
      ],
      'no-restricted-globals': [
        'error',
        'window',
        'document',
        'fetch',
        'process',
        'performance',
        'setTimeout',
      ],
      'no-restricted-syntax': ['error', ...CLOCK, GLUED_TEXT],
    },
  },
  // A report's templates are its layout, such as Markdown around a label.
  { files: ['src/report/**'], ignores: TESTS, rules: { 'no-restricted-syntax': ['error', ...CLOCK] } },
  {
    files: ['src/console/tab/**'],
    ignores: TESTS,
    plugins: { i18next },
    rules: {
      'no-restricted-imports': ['error', { patterns: [SDK, ROUTER] }],
      'i18next/no-literal-string': [
        'error',
        {
          mode: 'jsx-only',
          'jsx-attributes': { include: ['aria-label', 'title', 'label', 'placeholder', 'text', 'titleText'] },
          callees: { exclude: ['.*'] },
          'object-properties': { exclude: ['.*'] },
          'should-validate-template': false,
        },
      ],
    },
  },
  {
    files: ['src/{console/tab,report}/**'],
    ignores: TESTS,
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: JUDGING }] },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off', 'max-lines': 'off' } },
);
