package screen

// Say returns a plain toast.
func Say(label, value string) Toast { return Toast{Text: Text{Label: label, Value: value}} }

// Warn returns a toast about something that failed. Short stands for the value on a small panel.
func Warn(label, value, short string) Toast {
	return Toast{Text: Text{Label: label, Value: value, Short: short}, Icon: WarningIcon}
}

// With returns the toast with an icon.
func (t Toast) With(icon Icon) Toast {
	t.Icon = icon
	return t
}
