"""No Retreat! The French & Polish Fronts: an adaptation, rebuilt from its playbook."""
