import { RULE_NAMES, RULES, type RuleName } from '../../../core/analysis/catalogue';
import type { AnalysisConfig, RuleConfig } from '../../../core/analysis/config';
import { request, useHub } from '../../kit/hub/connection';
import { preference } from '../../kit/hub/preferences';
import { DialogForm, openDialog } from '../../kit/ui/dialog';
import { complain } from '../../kit/ui/toasts';

/** The severity that the config gave each rule before it was muted. The file has room only for `off`. */
const mutedFrom = preference<Partial<Record<RuleName, RuleConfig['severity']>>>('mutedSeverities', {});

export function mutedRules({ rules }: AnalysisConfig): RuleName[] {
  return RULE_NAMES.filter((rule) => rules?.[rule]?.severity === 'off');
}

export function setMuted(rule: RuleName, isMuted: boolean): void {
  changeRule(rule, { severity: isMuted ? 'off' : mutedFrom.get()[rule] });
}

/** Changes one rule in the config file that `camscope check` reads too. */
function changeRule(rule: RuleName, change: RuleConfig): void {
  const config = useHub.getState().state?.checks.config ?? {};
  const before = config.rules?.[rule]?.severity;
  if (change.severity === 'off' && before !== 'off') mutedFrom.set({ ...mutedFrom.get(), [rule]: before });
  const merged = { ...config.rules?.[rule], ...change };
  const isDefault = Object.values(merged).every((value) => value === undefined);
  request('setChecks', {
    config: { ...config, rules: { ...config.rules, [rule]: isDefault ? undefined : merged } },
  }).catch(complain);
}

export function adjustRule(rule: RuleName): void {
  const checks = useHub.getState().state?.checks;
  const present = checks?.config.rules?.[rule];
  const { title, severity, thresholds } = RULES[rule];
  const submit = (data: FormData): void => {
    const changed = Object.entries(thresholds)
      .map(([name, threshold]) => [name, Number(data.get(name) || threshold.default)] as const)
      .filter(([name, value]) => value !== thresholds[name].default);
    const chosen = data.get('severity') as RuleConfig['severity'];
    changeRule(rule, {
      severity: chosen === severity ? undefined : chosen,
      thresholds: changed.length > 0 ? Object.fromEntries(changed) : undefined,
    });
  };
  openDialog(
    `${rule}: ${title}`,
    <DialogForm action="Apply" onSubmit={submit}>
      <label className="field">
        Severity
        <select name="severity" defaultValue={present?.severity ?? severity}>
          {['error', 'warning', 'info', 'off'].map((level) => (
            <option key={level}>{level}</option>
          ))}
        </select>
      </label>
      {Object.entries(thresholds).map(([name, { label, unit, reason, default: usual }]) => (
        <div className="field" key={name}>
          <label htmlFor={name}>{label}</label>
          <span className="with-unit">
            <input
              id={name}
              name={name}
              type="number"
              min={0}
              step="any"
              placeholder={String(usual)}
              defaultValue={present?.thresholds?.[name] ?? usual}
            />
            {unit}
          </span>
          <small>{reason}</small>
        </div>
      ))}
      <p>This is kept in {checks?.path}, which a check in CI can read too.</p>
    </DialogForm>,
  );
}
