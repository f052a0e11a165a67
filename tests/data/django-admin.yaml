base-url: http://127.0.0.1:8000
build: prod
env-file: .env
personas:
  - name: staff
    login-env-email: ADMIN_USER
    login-env-password: ADMIN_PASSWORD
    login:
      start: /admin/login/
      steps:
        - fill "#id_username" ${LOGIN_EMAIL}
        - fill "#id_password" ${LOGIN_PASSWORD}
        - press Enter
      success: Site administration
routes:
  - {path: /admin/, persona: staff, title-pattern: ^Site administration}
  - {path: /admin/auth/user/, persona: staff}
  - {path: /admin/auth/user/add/, persona: staff}
  - {path: /admin/auth/user/1/change/, persona: staff}
  - {path: /admin/auth/group/, persona: staff}
  - {path: /admin/password_change/, persona: staff}
journeys:
  - name: add-a-user
    persona: staff
    start: /admin/auth/user/
    steps:
      - click "Add user"
      - fill "#id_username" user-${UNIQUE}
      - fill "#id_password1" ${LOGIN_PASSWORD}
      - fill "#id_password2" ${LOGIN_PASSWORD}
      - find role button click --name Save --exact
    success: user-${UNIQUE}.* was added successfully
    max-steps: 5
