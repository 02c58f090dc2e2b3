// A plugin's CSS is global to the console, so it may touch nothing but its own classes.
export default {
  extends: ['stylelint-config-standard'],
  rules: {
    // PatternFly's tokens have double dashes and capitals.
    'custom-property-pattern': null,
    'selector-class-pattern': null,
  },
  overrides: [
    {
      files: ['src/**/*.css'],
      rules: {
        'color-named': 'never',
        'color-no-hex': true,
        'function-disallowed-list': ['/^(rgb|hsl)a?$/'],
        'at-rule-disallowed-list': ['import'],
        'selector-class-pattern': '^update-status-plugin-[a-z_-]+$',
        'selector-max-type': 0,
        'selector-max-universal': 0,
      },
    },
  ],
};
